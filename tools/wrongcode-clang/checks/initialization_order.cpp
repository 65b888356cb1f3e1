#include "wrongcode-clang/check.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace wrongcode {
namespace {

bool isInitialisedAtStart(const clang::VarDecl &variable) {
  const clang::Expr *value = variable.getInit();
  const auto *construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(value);
  return variable.getStorageDuration() == clang::SD_Static && !variable.isStaticLocal() && value != nullptr &&
         !variable.isTemplated() && !variable.hasConstantInitialization() &&
         (construction == nullptr || construction->getNumArgs() > 0 ||
          !construction->getConstructor()->isTrivial());
}

bool isUnordered(const clang::VarDecl &variable) {
  return clang::isTemplateInstantiation(variable.getTemplateSpecializationKind());
}

/// The variables that an expression names, itself or in the user's functions that it calls.
class UsedVariables : public clang::RecursiveASTVisitor<UsedVariables> {
public:
  explicit UsedVariables(const Unit &unit) : unit(unit) {}

  [[nodiscard]] static bool shouldVisitImplicitCode() { return true; }

  bool VisitDeclRefExpr(clang::DeclRefExpr *name) { return name->isNonOdrUse() || use(name->getDecl()); }
  bool VisitMemberExpr(clang::MemberExpr *name) { return name->isNonOdrUse() || use(name->getMemberDecl()); }
  bool VisitCXXConstructExpr(clang::CXXConstructExpr *construction) {
    return use(construction->getConstructor());
  }

  std::vector<const clang::VarDecl *> variables;

private:
  bool use(clang::ValueDecl *declaration) {
    if (!unit.isUsers(declaration->getLocation()) || !seen.insert(declaration).second)
      return true;
    if (auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
      return TraverseDecl(function->getDefinition());
    if (auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        variable != nullptr && variable->getDefinition() != nullptr)
      variables.push_back(variable->getDefinition());
    return true;
  }

  const Unit &unit;
  llvm::SmallPtrSet<const clang::Decl *, 16> seen;
};

/// Finds an initialiser that uses a global of the same source which need not be set yet. ASan looks only
/// across sources.
class InitializationOrder final : public Check {
public:
  using Check::Check;

  void onDeclaration(const clang::Decl &declaration) override {
    const auto *declared = llvm::dyn_cast<clang::VarDecl>(&declaration);
    const clang::VarDecl *variable = declared != nullptr ? declared->getDefinition() : nullptr;
    if (!unit.compiler.getLangOpts().CPlusPlus || variable == nullptr || !isInitialisedAtStart(*variable))
      return;
    UsedVariables used(unit);
    used.TraverseStmt(const_cast<clang::Expr *>(variable->getInit()));
    for (const clang::VarDecl *other : used.variables)
      if (other != variable && isInitialisedAtStart(*other) && !isSetBefore(*other, *variable))
        unit.remark(RemarkRole::OpenQuestion, "initialization-order", variable->getLocation(),
                    "the initialiser of '" + variable->getNameAsString() + "' uses '" +
                        other->getQualifiedNameAsString() + "', which need not be initialised yet");
  }

private:
  [[nodiscard]] bool isSetBefore(const clang::VarDecl &first, const clang::VarDecl &second) const {
    return !isUnordered(first) && !isUnordered(second) &&
           unit.compiler.getSourceManager().isBeforeInTranslationUnit(first.getLocation(),
                                                                      second.getLocation());
  }
};

const Registered<InitializationOrder> initializationOrder;

} // namespace
} // namespace wrongcode
