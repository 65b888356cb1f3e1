#include "wrongcode-clang/source/references.h"

#include "wrongcode-clang/llvm_versions.h"

#include <clang/AST/RecursiveASTVisitor.h>

namespace wrongcode {
namespace {

/// Follows references from declaration to declaration, through instances and through standard headers.
class References : public clang::RecursiveASTVisitor<References> {
public:
  [[nodiscard]] static bool shouldVisitImplicitCode() { return true; }

  void mark(const clang::Decl *declaration) {
    if (declaration != nullptr && marked.insert(declaration).second)
      pending.push_back(const_cast<clang::Decl *>(declaration));
  }

  void follow() {
    while (!pending.empty())
      expand(pending.pop_back_val());
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr *name) { return markAll({name->getDecl(), name->getFoundDecl()}); }
  bool VisitMemberExpr(clang::MemberExpr *member) {
    return markAll({member->getMemberDecl(), member->getFoundDecl().getDecl()});
  }
  bool VisitCXXConstructExpr(clang::CXXConstructExpr *call) { return markAll({call->getConstructor()}); }
  bool VisitCXXInheritedCtorInitExpr(clang::CXXInheritedCtorInitExpr *call) {
    return markAll({call->getConstructor()});
  }
  bool VisitCXXNewExpr(clang::CXXNewExpr *call) {
    return markAll({call->getOperatorNew(), call->getOperatorDelete()});
  }
  bool VisitCXXDeleteExpr(clang::CXXDeleteExpr *call) { return markAll({call->getOperatorDelete()}); }
  bool VisitConceptReference(clang::ConceptReference *name) { return markAll({name->getNamedConcept()}); }
  bool VisitTypedefType(clang::TypedefType *type) { return markAll({type->getDecl()}); }
  bool VisitUsingType(clang::UsingType *type) { return markAll({declarationOf(*type)}); }
  bool VisitTagType(clang::TagType *type) { return markAll({type->getDecl()}); }
  bool VisitTemplateSpecializationType(clang::TemplateSpecializationType *type) {
    return markAll({type->getAsTagDecl()}) && (!type->isTypeAlias() || TraverseType(type->getAliasedType()));
  }

  bool VisitOverloadExpr(clang::OverloadExpr *name) {
    if (name->getName().isIdentifier())
      for (const clang::Decl *candidate : name->decls())
        mark(candidate);
    return true;
  }

  bool TraverseTemplateName(clang::TemplateName name) {
    return markAll({name.getAsTemplateDecl(), name.getAsUsingShadowDecl()}) &&
           RecursiveASTVisitor::TraverseTemplateName(name);
  }

  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc qualifier) {
    if (qualifier)
      mark(llvm::dyn_cast_or_null<clang::NamespaceAliasDecl>(namespaceIn(qualifier)));
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

  llvm::DenseSet<const clang::Decl *> marked;

private:
  bool markAll(std::initializer_list<const clang::Decl *> declarations) {
    for (const clang::Decl *declaration : declarations)
      mark(declaration);
    return true;
  }

  void expand(clang::Decl *declaration) {
    markAll({llvm::dyn_cast_or_null<clang::Decl>(declaration->getLexicalDeclContext()),
             declaration->getDescribedTemplate()});
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::TranslationUnitDecl>(declaration))
      return;
    for (const clang::Decl *other : declaration->redecls())
      mark(other);
    if (auto *shadow = llvm::dyn_cast<clang::UsingShadowDecl>(declaration)) {
      markAll({shadow->getIntroducer(), shadow->getTargetDecl()});
    } else if (auto *generic = llvm::dyn_cast<clang::TemplateDecl>(declaration)) {
      mark(generic->getTemplatedDecl());
      for (clang::Decl *parameter : *generic->getTemplateParameters())
        TraverseDecl(parameter);
    } else if (auto *record = llvm::dyn_cast<clang::RecordDecl>(declaration)) {
      expandRecord(record);
    } else {
      if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
        markAll({function->getTemplateInstantiationPattern(false), function->getPrimaryTemplate()});
      if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration))
        mark(variable->getTemplateInstantiationPattern());
      if (const auto *variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(declaration))
        mark(variable->getSpecializedTemplate());
      markPatternMember(declaration);
      TraverseDecl(declaration);
    }
  }

  /// A typedef or an enumeration of an instance does not know what it was made from, but lies in its place.
  void markPatternMember(const clang::Decl *member) {
    const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(member->getDeclContext());
    if (const auto *pattern = record != nullptr ? record->getTemplateInstantiationPattern() : nullptr)
      for (const clang::Decl *written : pattern->decls())
        if (written->getLocation() == member->getLocation())
          mark(written);
  }

  /// Only what every object of it needs; other members wait to be named.
  void expandRecord(clang::RecordDecl *record) {
    for (const clang::Decl *member : record->decls())
      if (const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(member);
          llvm::isa<clang::FieldDecl, clang::CXXDestructorDecl, clang::UsingDecl>(member) ||
          (method != nullptr && method->isVirtual()))
        mark(member);
    const auto *type = llvm::dyn_cast<clang::CXXRecordDecl>(record);
    if (type == nullptr)
      return;
    mark(type->getTemplateInstantiationPattern());
    if (type->isThisDeclarationADefinition())
      for (const clang::CXXBaseSpecifier &base : type->bases())
        TraverseType(base.getType());
    if (const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(type)) {
      mark(instance->getSpecializedTemplate());
      TraverseTemplateArguments(instance->getTemplateArgs().asArray());
      if (const auto *written = instance->getTemplateArgsAsWritten())
        for (const clang::TemplateArgumentLoc &argument : written->arguments())
          TraverseTemplateArgumentLoc(argument);
    }
  }

  llvm::SmallVector<clang::Decl *> pending;
};

} // namespace

std::vector<Span> extentsNotReachedFrom(const Code &code, llvm::ArrayRef<const clang::Decl *> roots) {
  References references;
  for (const clang::Decl *root : roots)
    references.mark(root);
  references.follow();
  for (const auto *directive : code.all<clang::UsingDirectiveDecl>())
    if (llvm::any_of(directive->getNominatedNamespace()->redecls(),
                     [&](auto *part) { return references.marked.contains(part); })) {
      references.mark(directive);
      references.mark(directive->getNominatedNamespace()->getFirstDecl());
    }
  references.follow();

  // Several declarations may share one extent, as a template and its pattern do.
  std::map<unsigned, std::pair<unsigned, bool>> extents;
  for (const clang::Decl *declaration : code.declarations) {
    const clang::DeclContext *scope = declaration->getLexicalDeclContext();
    const Span whole = declaration->getParentFunctionOrMethod(true) != nullptr ||
                               declaration->isTemplateParameter() ||
                               llvm::isa<clang::ParmVarDecl, clang::AccessSpecDecl>(declaration) ||
                               llvm::isa<clang::EnumDecl>(scope)
                           ? Span()
                           : code.extent(declaration);
    if (!whole.isValid())
      continue;
    auto &[end, needed] = extents[whole.begin];
    end = std::max(end, whole.end);
    needed |= references.marked.contains(declaration);
  }
  std::vector<Span> unreached;
  unsigned covered = 0;
  for (const auto &[begin, extent] : extents)
    if (!extent.second && begin >= covered) {
      unreached.push_back({begin, extent.first});
      covered = extent.first;
    }
  std::ranges::reverse(unreached);
  return unreached;
}

} // namespace wrongcode
