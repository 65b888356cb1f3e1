// Each block is emptied, unless a run gets there.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> emptyUnreached(const Code &code) {
  std::vector<Edit> edits;
  std::vector<Span> constant;
  for (const auto *function : code.all<clang::FunctionDecl>())
    if (function->isConstexpr() && function->doesThisDeclarationHaveABody())
      constant.push_back(code.span(function->getBody()));
  for (const auto *block : code.all<clang::CompoundStmt>()) {
    const Span whole = code.span(block);
    const clang::Stmt *parent = code.parentOf(block);
    if (!whole.isValid() || code.source[whole.begin] != '{' || block->body_empty() ||
        llvm::isa_and_nonnull<clang::SwitchStmt, clang::Expr>(parent) ||
        llvm::any_of(constant, [&](Span body) { return body.holds(whole); }))
      continue;
    const bool mustNotFallOut = parent == nullptr || llvm::isa<clang::ReturnStmt>(block->body_back());
    if (const char *text = mustNotFallOut ? "{ __builtin_trap(); }" : "{}"; code.text(whole) != text)
      edits.push_back({{{whole, text}}, true, whole.begin + 1});
  }
  return edits;
}

const RegisteredPass EmptyUnreachedPass("unreached", emptyUnreached);

} // namespace
} // namespace wrongcode
