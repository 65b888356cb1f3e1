// A variable gives way to its first value, or to another variable of its type.
#include "wrongcode-clang/source/pass.h"

#include <llvm/ADT/StringExtras.h>

namespace wrongcode {
namespace {

std::vector<Edit> inlineVariables(const Code &code) {
  std::vector<Edit> edits;
  const auto replace = [&](const clang::VarDecl *variable, const std::string &text, bool isHarmless = false) {
    edits.push_back({replacingUses(code, variable, text), isHarmless});
    edits.back().replacements.push_back(removingDeclarator(code, variable));
  };
  std::map<std::pair<const void *, const void *>, const clang::VarDecl *> earlier;
  for (const auto *variable : code.all<clang::VarDecl>()) {
    if (llvm::isa<clang::ParmVarDecl>(variable) || code.usesOf(variable).empty())
      continue;
    const clang::Expr *value = variable->getInit();
    clang::Expr::EvalResult constant;
    if (value != nullptr && !value->isValueDependent() && value->getType()->isIntegerType() &&
        value->EvaluateAsInt(constant, code.context))
      replace(variable, llvm::toString(constant.Val.getInt(), 10), isOnlyRead(code, variable));
    else if (value != nullptr && code.span(value).begin > code.span(variable->getLocation()).begin &&
             !llvm::isa<clang::InitListExpr>(value))
      replace(variable, code.operand(value), isOnlyRead(code, variable) && code.usesOf(variable).size() == 1);
    else if (variable->getType()->isScalarType())
      replace(variable, "0");
    const clang::VarDecl *&twin =
        earlier[{variable->getDeclContext(), variable->getType().getCanonicalType().getAsOpaquePtr()}];
    if (twin != nullptr && twin->getName() != variable->getName())
      replace(variable, twin->getName().str());
    twin = variable;
  }
  for (const auto *constant : code.all<clang::EnumConstantDecl>())
    edits.push_back({replacingUses(code, constant, llvm::toString(constant->getInitVal(), 10)), true});
  return edits;
}

const RegisteredPass InlineVariablesPass("variables", inlineVariables);

} // namespace
} // namespace wrongcode
