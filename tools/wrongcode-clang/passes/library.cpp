// Standard names give way to what the compiler has built in, so that their headers can go.
#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

void replaceArrays(const Code &code, std::vector<Edit> &edits) {
  for (const auto *variable : code.all<clang::DeclaratorDecl>()) {
    const auto *array =
        llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(variable->getType()->getAsTagDecl());
    if (array == nullptr || !array->isInStdNamespace() || array->getName() != "array" ||
        variable->getTypeSourceInfo() == nullptr)
      continue;
    const auto written =
        variable->getTypeSourceInfo()->getTypeLoc().getAsAdjusted<clang::TemplateSpecializationTypeLoc>();
    if (!written || written.getNumArgs() != 2)
      continue;
    const auto argument = [&](unsigned i) {
      return code.text(code.span(written.getArgLoc(i).getSourceRange()));
    };
    edits.push_back({{{code.span({variable->getTypeSpecStartLoc(), variable->getLocation()}),
                       argument(0) + " " + variable->getName().str() + "[" + argument(1) + "]"}}});
  }
}

std::vector<Edit> useBuiltins(const Code &code) {
  std::map<std::string, Edit> byName;
  for (const auto *name : code.all<clang::DeclRefExpr>())
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(name->getDecl());
        function != nullptr && function->getIdentifier() != nullptr && code.span(name).isValid())
      if (const std::string builtin = "__builtin_" + function->getName().str();
          function->isExternC() && code.context.Idents.get(builtin).getBuiltinID() != 0)
        byName[builtin].replacements.push_back({code.span(name), builtin});
  for (const clang::TypeLoc type : code.types) {
    const clang::TypeLoc named = nameIn(type).named;
    const auto *alias = named ? named.getType()->getAs<clang::TypedefType>() : nullptr;
    if (alias != nullptr && named.getType()->isArithmeticType() &&
        !code.span(alias->getDecl()->getLocation()).isValid() && code.span(type.getSourceRange()).isValid())
      byName[alias->getDecl()->getName().str()].replacements.push_back(
          {code.span(type.getSourceRange()), code.spelling(type.getType())});
  }
  std::vector<Edit> edits;
  edits.reserve(byName.size());
  for (auto &[name, edit] : byName)
    edits.push_back(std::move(edit));
  replaceArrays(code, edits);
  return edits;
}

const RegisteredPass UseBuiltinsPass("library", useBuiltins);

} // namespace
} // namespace wrongcode
