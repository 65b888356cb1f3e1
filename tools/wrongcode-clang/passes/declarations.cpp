// A function, variable, member or type goes, with each statement that names it.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

Edit droppingWithUses(const Code &code, const clang::Decl *declaration) {
  Edit edit;
  for (const clang::Decl *written : declaration->redecls())
    if (const auto *variable = llvm::dyn_cast<clang::DeclaratorDecl>(written);
        variable != nullptr && variable->getAsFunction() == nullptr)
      edit.replacements.push_back(removingDeclarator(code, variable));
    else if (!written->isImplicit())
      edit.replacements.push_back({code.extent(written)});
  for (const clang::Stmt *user : code.usesOf(declaration)) {
    while (user != nullptr && !code.isStatement(user))
      user = code.parentOf(user);
    if (user != nullptr)
      edit.replacements.push_back(code.removal(user));
  }
  return edit;
}

std::vector<Edit> dropDeclarations(const Code &code) {
  std::vector<Edit> edits;
  for (const clang::Decl *declaration : llvm::reverse(code.declarations)) {
    const clang::FunctionDecl *function = declaration->getAsFunction();
    if (llvm::isa<clang::AccessSpecDecl, clang::EnumConstantDecl>(declaration))
      edits.push_back({{{code.listItem(code.span(declaration->getSourceRange()))}}});
    else if (!llvm::isa<clang::ParmVarDecl, clang::TemplateDecl>(declaration) &&
             !declaration->isTemplateParameter() && (function == nullptr || !function->isMain()))
      edits.push_back(declaration->isFirstDecl() ? droppingWithUses(code, declaration)
                                                 : Edit{{{code.extent(declaration)}}});
  }
  return edits;
}

const RegisteredPass DropDeclarationsPass("declarations", dropDeclarations);

} // namespace
} // namespace wrongcode
