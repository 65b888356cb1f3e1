// A typedef gives way to its type, and so does a structure with one member.
#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

Edit inliningAlias(const Code &code, const clang::TypedefNameDecl *alias) {
  Edit edit{{{code.extent(alias)}}};
  for (const clang::TypeLoc type : code.types)
    if (const clang::TypeLoc named = nameIn(type).named)
      if (const auto use = named.getAs<clang::TypedefTypeLoc>();
          use && use.getTypePtr()->getDecl()->getLocation() == alias->getLocation())
        edit.replacements.push_back(
            {code.span(type.getSourceRange()),
             use.getType()->isDependentType()
                 ? code.text(code.span(alias->getTypeSourceInfo()->getTypeLoc().getSourceRange()))
                 : code.spelling(use.getType())});
  return edit;
}

Edit unwrappingRecord(const Code &code, const clang::RecordDecl *record) {
  const clang::FieldDecl *field = *record->field_begin();
  Edit edit{
      {{code.extent(record), "typedef " + code.spelling(field->getType(), record->getName().str()) + ";"}}};
  for (const clang::Expr *use : code.usesOf(field))
    if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(use))
      edit.replacements.push_back(
          {code.span({member->getOperatorLoc(), member->getMemberLoc()}), member->isArrow() ? "[0]" : ""});
  for (const clang::TypeLoc type : code.types)
    if (const auto [named, keyword] = nameIn(type);
        keyword.isValid() && named.getType()->getAsRecordDecl() == record)
      edit.replacements.push_back({code.span(keyword)});
  return edit;
}

std::vector<Edit> inlineTypedefs(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *alias : code.all<clang::TypedefNameDecl>())
    edits.push_back(inliningAlias(code, alias));
  for (const clang::TypeLoc type : code.types) // as in `same_size_t<double>` or `traits<T>::type`
    if (const Span whole = code.span(type.getSourceRange());
        nameIn(type).named && !type.getType()->isInstantiationDependentType() &&
        type.getType()->isArithmeticType() && !type.getType()->isEnumeralType() &&
        llvm::StringRef(code.text(whole)).contains('<'))
      edits.push_back({{{whole, code.spelling(type.getType().getCanonicalType())}}});
  for (const auto *record : code.all<clang::RecordDecl>())
    if (record->isThisDeclarationADefinition() && llvm::hasSingleElement(record->fields()) &&
        !record->isDependentType())
      edits.push_back(unwrappingRecord(code, record));
  return harmless(std::move(edits));
}

const RegisteredPass InlineTypedefsPass("typedefs", inlineTypedefs);

} // namespace
} // namespace wrongcode
