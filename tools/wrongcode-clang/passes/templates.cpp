// A template with one instance becomes that instance; one with more loses a parameter that they share.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

using TemplateArguments = llvm::ArrayRef<clang::TemplateArgument>;

std::vector<TemplateArguments> instancesOf(const clang::TemplateDecl *generic) {
  std::vector<TemplateArguments> instances;
  if (const auto *type = llvm::dyn_cast<clang::ClassTemplateDecl>(generic))
    for (const auto *instance : type->specializations())
      instances.push_back(instance->getTemplateArgs().asArray());
  if (const auto *function = llvm::dyn_cast<clang::FunctionTemplateDecl>(generic))
    for (const clang::FunctionDecl *instance : function->specializations())
      instances.push_back(instance->getTemplateSpecializationArgs()->asArray());
  return instances;
}

std::string argumentText(const Code &code, const clang::TemplateArgument &argument) {
  std::string text;
  llvm::raw_string_ostream out(text);
  argument.print(code.context.getPrintingPolicy(), out, false);
  return argument.getKind() == clang::TemplateArgument::Type ? code.spelling(argument.getAsType()) : text;
}

void substitute(const Code &code, const clang::NamedDecl *parameter, const std::string &text, Edit &edit) {
  llvm::append_range(edit.replacements, replacingUses(code, parameter, text));
  for (const clang::TypeLoc type : code.types)
    if (const auto use = type.getAs<clang::TemplateTypeParmTypeLoc>(); use && use.getDecl() == parameter)
      edit.replacements.push_back({code.span(use.getSourceRange()), text});
}

/// The places where it is named with arguments: the whole list with its brackets, and each argument.
std::vector<std::pair<Span, std::vector<Span>>> argumentLists(const Code &code,
                                                              const clang::TemplateDecl *generic) {
  std::vector<std::pair<Span, std::vector<Span>>> lists;
  for (const clang::TypeLoc type : code.types) {
    const auto use = type.getAs<clang::TemplateSpecializationTypeLoc>();
    const clang::TemplateDecl *named =
        use ? use.getTypePtr()->getTemplateName().getAsTemplateDecl() : nullptr;
    if (named == nullptr || named->getCanonicalDecl() != generic->getCanonicalDecl())
      continue;
    lists.push_back({code.span({use.getLAngleLoc(), use.getRAngleLoc()}), {}});
    for (unsigned i = 0; i < use.getNumArgs(); ++i)
      lists.back().second.push_back(code.span(use.getArgLoc(i).getSourceRange()));
  }
  for (const clang::Expr *use : code.usesOf(generic)) {
    const auto add = [&](const auto *name) {
      if (name == nullptr || !name->hasExplicitTemplateArgs())
        return;
      lists.push_back({code.span({name->getLAngleLoc(), name->getRAngleLoc()}), {}});
      for (const clang::TemplateArgumentLoc &argument : name->template_arguments())
        lists.back().second.push_back(code.span(argument.getSourceRange()));
    };
    add(llvm::dyn_cast<clang::DeclRefExpr>(use));
    add(llvm::dyn_cast<clang::MemberExpr>(use));
  }
  return lists;
}

std::vector<Edit> instantiateTemplates(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *generic : code.all<clang::TemplateDecl>()) {
    const std::vector<TemplateArguments> instances = instancesOf(generic);
    const clang::TemplateParameterList &parameters = *generic->getTemplateParameters();
    if (instances.empty() || instances[0].size() != parameters.size())
      continue;
    const auto lists = argumentLists(code, generic);
    Edit whole{{{code.span(parameters.getSourceRange())}}};
    for (const auto &[list, arguments] : lists)
      whole.replacements.push_back({list});
    std::vector<Edit> single(parameters.size());
    for (unsigned i = 0; i < parameters.size(); ++i) {
      const std::string text = argumentText(code, instances[0][i]);
      substitute(code, parameters.getParam(i), text, whole);
      substitute(code, parameters.getParam(i), text, single[i]);
      single[i].replacements.push_back({code.listItem(code.span(parameters.getParam(i)->getSourceRange()))});
      for (const auto &[list, arguments] : lists)
        if (i < arguments.size())
          single[i].replacements.push_back({code.listItem(arguments[i])});
    }
    edits.push_back(whole);
    if (parameters.size() > 1)
      llvm::append_range(edits, single);
  }
  return harmless(std::move(edits));
}

const RegisteredPass InstantiateTemplatesPass("templates", instantiateTemplates);

} // namespace
} // namespace wrongcode
