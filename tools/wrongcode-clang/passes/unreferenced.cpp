// All declarations that main does not lead to.
#include "wrongcode-clang/source/pass.h"
#include "wrongcode-clang/source/references.h"

#include <clang/AST/Attr.h>

namespace wrongcode {
namespace {

bool isRoot(const Code &code, const clang::Decl *declaration, bool hasMain) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
    return function->isMain() || function->hasAttr<clang::ConstructorAttr>() ||
           (!hasMain && function->doesThisDeclarationHaveABody() && code.context.DeclMustBeEmitted(function));
  return !hasMain && llvm::isa<clang::VarDecl>(declaration) && code.context.DeclMustBeEmitted(declaration);
}

std::vector<Edit> dropUnreferenced(const Code &code) {
  const bool hasMain =
      llvm::any_of(code.all<clang::FunctionDecl>(), std::mem_fn(&clang::FunctionDecl::isMain));
  std::vector<const clang::Decl *> roots = code.declarations;
  llvm::erase_if(roots, [&](const clang::Decl *declaration) { return !isRoot(code, declaration, hasMain); });
  std::vector<Edit> edits;
  for (const Span unreached : extentsNotReachedFrom(code, roots))
    edits.push_back({{{unreached}}});
  return edits;
}

const RegisteredPass DropUnreferencedPass("unreferenced", dropUnreferenced);

} // namespace
} // namespace wrongcode
