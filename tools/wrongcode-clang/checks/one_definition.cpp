#include "wrongcode-clang/check.h"

#include <llvm/Support/SaveAndRestore.h>

namespace wrongcode {
namespace {

/// Says how this unit defines each name that other units share. Triage compares the units.
class OneDefinition final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *named = llvm::dyn_cast<clang::NamedDecl>(&declaration);
    if (named == nullptr || named->isTemplated() || !named->hasExternalFormalLinkage() ||
        !named->isExternallyVisible() || named->getDeclName().isEmpty())
      return;
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(named))
      describeFunction(*function);
    else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(named))
      describeVariable(*variable);
    else if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(named);
             record != nullptr && record->isThisDeclarationADefinition() && !record->isLambda())
      describe(*record, "class", membersOf(*record));
  }

private:
  /// The message is "WHAT NAME: DEFINITION".
  void describe(const clang::NamedDecl &declaration, const std::string &what, const std::string &definition,
                const std::string &signature = "") {
    std::string name;
    llvm::raw_string_ostream out(name);
    declaration.getNameForDiagnostic(out, unit.compiler.getASTContext().getPrintingPolicy(), true);
    const llvm::SaveAndRestore<const clang::FunctionDecl *> anywhere(unit.function, nullptr);
    unit.remark(RemarkRole::Fact, "definition", declaration.getLocation(),
                what + " '" + name + signature + "'", definition);
  }

  /// The same in C and C++, and for the ways that C lets one type be written.
  static std::string shapeOf(clang::QualType written) {
    const clang::QualType type = written.getCanonicalType().getUnqualifiedType();
    if (const clang::ArrayType *array = type->getAsArrayTypeUnsafe())
      return "array of " + shapeOf(array->getElementType());
    if (type->isPointerType() || type->isReferenceType())
      return "pointer";
    if (type->isRecordType())
      return "structure";
    if (const auto *enumeration = type->getAs<clang::EnumType>();
        enumeration != nullptr && enumeration->getDecl()->isComplete())
      return shapeOf(enumeration->getDecl()->getIntegerType());
    const std::string name = type->isBooleanType() ? "bool" : type.getAsString();
    return llvm::StringRef(name).starts_with("unsigned ") ? name.substr(name.find(' ') + 1) : name;
  }

  void describeFunction(const clang::FunctionDecl &function) {
    if (function.isExternC() && function.hasPrototype() &&
        (function.isUsed() || function.isThisDeclarationADefinition()) && !function.isMain()) {
      std::string type = shapeOf(function.getReturnType()) + " (";
      for (const clang::ParmVarDecl *parameter : function.parameters())
        type += (type.back() == '(' ? "" : ", ") + shapeOf(parameter->getType());
      describe(function, "the type of", type + ")");
    }
    // A hash of the syntax tree, after macros. Clang gives none for an instantiation, only for its template.
    const clang::FunctionDecl *pattern = function.getTemplateInstantiationPattern();
    if (unit.compiler.getLangOpts().CPlusPlus && function.doesThisDeclarationHaveABody() &&
        !function.isImplicit() && !function.hasAttr<clang::WeakAttr>())
      describe(function, "the body of",
               std::to_string(
                   const_cast<clang::FunctionDecl &>(pattern != nullptr ? *pattern : function).getODRHash()),
               " " + function.getType().getCanonicalType().getAsString());
  }

  void describeVariable(const clang::VarDecl &variable) {
    if (variable.isUsed() || variable.isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly)
      describe(variable, "the type of", shapeOf(variable.getType()));
    if (const clang::APValue *value =
            variable.isInline() && variable.getInit() != nullptr && variable.getType()->isArithmeticType()
                ? variable.evaluateValue()
                : nullptr)
      describe(variable, "the value of",
               value->getAsString(unit.compiler.getASTContext(), variable.getType()));
  }

  static std::string membersOf(const clang::CXXRecordDecl &record) {
    std::string members = record.isPolymorphic() ? "{virtual; " : "{";
    for (const clang::CXXBaseSpecifier &base : record.bases())
      members += base.getType().getCanonicalType().getAsString() + "; ";
    for (const clang::FieldDecl *field : record.fields())
      members +=
          (field->getType()->hasUnnamedOrLocalType() ? "(unnamed)"
                                                     : field->getType().getCanonicalType().getAsString()) +
          " " + field->getNameAsString() + "; ";
    return members + "}";
  }
};

const Registered<OneDefinition> oneDefinition;

} // namespace
} // namespace wrongcode
