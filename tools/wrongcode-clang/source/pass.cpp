#include "wrongcode-clang/source/pass.h"

namespace wrongcode {

std::vector<Replacement> replacingUses(const Code &code, const clang::Decl *declaration,
                                       const std::string &text) {
  std::vector<Replacement> replacements;
  for (const clang::Expr *use : code.usesOf(declaration))
    replacements.push_back({code.span(use), text});
  return replacements;
}

const clang::CallExpr *callOf(const Code &code, const clang::Expr *use) {
  const auto *call = llvm::dyn_cast_or_null<clang::CallExpr>(code.parentOf(use));
  return call != nullptr && call->getCallee()->IgnoreImplicit() == use ? call : nullptr;
}

llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::CallExpr &call) {
  const bool hasObject = llvm::isa<clang::CXXOperatorCallExpr>(call) &&
                         llvm::isa_and_nonnull<clang::CXXMethodDecl>(call.getDirectCallee());
  return llvm::ArrayRef(call.getArgs(), call.getNumArgs()).drop_front(hasObject ? 1 : 0);
}

Replacement removingDeclarator(const Code &code, const clang::DeclaratorDecl *declaration) {
  const Span own = code.span({declaration->getLocation(), declaration->getEndLoc()});
  size_t first = code.lexemeAt(own.begin);
  while (first > 0 && own.isValid() &&
         llvm::is_contained({clang::tok::star, clang::tok::amp}, code.lexemes[first - 1].kind))
    --first;
  const Span declarator =
      own.isValid() && first < code.lexemes.size() ? Span{code.lexemes[first].span.begin, own.end} : Span();
  const Span item = code.listItem(declarator);
  return {item == declarator ? code.extent(declaration) : item};
}

std::vector<Edit> harmless(std::vector<Edit> edits) {
  for (Edit &edit : edits)
    edit.harmless = true;
  return edits;
}

bool isOnlyRead(const Code &code, const clang::VarDecl *variable) {
  return variable->getType().isConstQualified() ||
         llvm::all_of(code.usesOf(variable), [&](const clang::Expr *use) {
           const clang::Stmt *parent = code.parentOf(use);
           const auto *binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(parent);
           const auto *unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(parent);
           return (binary == nullptr || !binary->isAssignmentOp() ||
                   binary->getLHS()->IgnoreParens() != use) &&
                  (unary == nullptr ||
                   (!unary->isIncrementDecrementOp() && unary->getOpcode() != clang::UO_AddrOf));
         });
}

} // namespace wrongcode
