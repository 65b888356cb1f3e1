// A branch, loop or block gives way to what it holds.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

Edit keepingOnly(Span whole, Span part) {
  return whole.holds(part) ? Edit{{{{whole.begin, part.begin}}, {{part.end, whole.end}}}} : Edit();
}

/// One round of it, with the counter as it starts or one further.
void unwrapCountedLoop(const Code &code, const clang::ForStmt *loop, std::vector<Edit> &edits) {
  const auto *start = llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit());
  if (start == nullptr || !start->isSingleDecl())
    return;
  for (const char *value : {"0", "1"}) {
    Edit edit = keepingOnly(code.extent(loop), code.extent(loop->getBody()));
    llvm::append_range(edit.replacements, replacingUses(code, start->getSingleDecl(), value));
    edits.push_back(edit);
  }
}

std::vector<Edit> unwrapBranches(const Code &code) {
  std::vector<Edit> edits;
  for (const clang::Stmt *statement : code.statements) {
    if (llvm::isa<clang::Expr>(statement) || !code.isStatement(statement))
      continue;
    const Span whole = code.extent(statement);
    if (const auto *loop = llvm::dyn_cast<clang::ForStmt>(statement))
      unwrapCountedLoop(code, loop, edits);

    if (const auto *branch = llvm::dyn_cast<clang::IfStmt>(statement);
        branch != nullptr && branch->getElse() != nullptr)
      edits.push_back({{{{code.span(branch->getElseLoc()).begin, whole.end}}}});
    if (const auto *block = llvm::dyn_cast<clang::CompoundStmt>(statement)) {
      if (block->size() == 1 || llvm::isa<clang::CompoundStmt>(code.parentOf(block)))
        edits.push_back({keepingOnly(whole, {whole.begin + 1, whole.end - 1}).replacements, true});
      continue;
    }
    for (const clang::Stmt *child : statement->children())
      if (child != nullptr && code.isStatement(child))
        edits.push_back(keepingOnly(whole, code.extent(child)));
  }
  return edits;
}

const RegisteredPass UnwrapBranchesPass("branches", unwrapBranches);

} // namespace
} // namespace wrongcode
