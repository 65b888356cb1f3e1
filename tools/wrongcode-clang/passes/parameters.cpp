// A parameter goes, and its uses take what every call passes. A result that nobody needs goes too.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

void dropParameter(const Code &code, const clang::FunctionDecl *function, unsigned index,
                   std::vector<Edit> &edits) {
  const clang::ParmVarDecl *parameter = function->getParamDecl(index);
  Edit edit;
  for (const clang::FunctionDecl *written : function->redecls())
    if (index < written->getNumParams())
      edit.replacements.push_back({code.listItem(code.span(written->getParamDecl(index)->getSourceRange()))});
  std::vector<const clang::Expr *> passed;
  for (const clang::Expr *use : code.usesOf(function))
    if (const clang::CallExpr *call = callOf(code, use); call != nullptr && index < argumentsOf(*call).size())
      passed.push_back(argumentsOf(*call)[index]);
  for (const auto *call : code.all<clang::CXXConstructExpr>())
    if (call->getConstructor()->getLocation() == function->getLocation() && index < call->getNumArgs())
      passed.push_back(call->getArg(index));
  for (const clang::Expr *argument : passed)
    if (!argument->isDefaultArgument())
      edit.replacements.push_back({code.listItem(code.span(argument))});
  edit.harmless = code.usesOf(parameter).empty();
  std::set<std::string> values = {"0"};
  if (!passed.empty())
    values.insert(code.operand(passed[0]));
  for (const std::string &value : llvm::reverse(values))
    llvm::append_range(edits.emplace_back(edit).replacements, replacingUses(code, parameter, value));
}

Edit droppingResult(const Code &code, const clang::FunctionDecl *function) {
  Edit edit;
  for (const clang::FunctionDecl *written : function->redecls())
    edit.replacements.push_back({code.span(written->getReturnTypeSourceRange()), "void"});
  for (const auto *exit : code.all<clang::ReturnStmt>())
    if (code.span(function->getBody()).holds(code.span(exit)))
      edit.replacements.push_back(exit == llvm::cast<clang::CompoundStmt>(function->getBody())->body_back()
                                      ? code.removal(exit)
                                      : Replacement{code.span(exit->getRetValue())});
  return edit;
}

std::vector<Edit> dropParameters(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *function : code.all<clang::FunctionDecl>()) {
    if (!function->doesThisDeclarationHaveABody() ||
        !llvm::isa_and_nonnull<clang::CompoundStmt>(function->getBody()))
      continue;
    for (unsigned i = 0; i < function->getNumParams(); ++i)
      dropParameter(code, function, i, edits);
    if (!function->getReturnType()->isVoidType() && !function->isMain())
      edits.push_back(droppingResult(code, function));
  }
  return edits;
}

const RegisteredPass DropParametersPass("parameters", dropParameters);

} // namespace
} // namespace wrongcode
