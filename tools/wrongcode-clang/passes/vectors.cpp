// A std::vector of numbers that is given a constant size becomes an array, so that its header can go.
#include "wrongcode-clang/llvm_versions.h"
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

/// Of its elements; empty unless it is such a vector.
std::string numberTypeOfVector(const Code &code, clang::QualType type) {
  const auto *vector = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
      type->getPointeeOrArrayElementType()->getAsTagDecl());
  if (vector == nullptr || !vector->isInStdNamespace() || vector->getName() != "vector")
    return "";
  const clang::QualType element = vector->getTemplateArgs()[0].getAsType();
  return element->isBuiltinType() ? code.spelling(element) : "";
}

const clang::InitListExpr *bracedListOf(const clang::Expr *argument) {
  const auto *list = llvm::dyn_cast<clang::CXXStdInitializerListExpr>(argument->IgnoreImplicit());
  return list != nullptr ? llvm::dyn_cast<clang::InitListExpr>(list->getSubExpr()->IgnoreImplicit())
                         : nullptr;
}

/// All the vectors of one element type become arrays of the largest size that any gets.
class VectorRewriter {
public:
  VectorRewriter(const Code &code, std::string element) : code(code), element(std::move(element)) {}

  Edit go(const std::vector<Span> &types, const std::string &name) {
    for (const auto *variable : code.all<clang::VarDecl>())
      if (numberTypeOfVector(code, variable->getType()) == element && !variable->getType()->isPointerType())
        rewriteInitialiser(*variable);
    for (const auto *call : code.all<clang::CXXOperatorCallExpr>())
      if (call->getOperator() == clang::OO_Equal &&
          numberTypeOfVector(code, call->getArg(0)->getType()) == element)
        rewriteAssignment(*call);
    std::vector<const clang::CXXMemberCallExpr *> calls = code.all<clang::CXXMemberCallExpr>();
    std::erase_if(calls, [&](const auto *call) {
      return !llvm::isa<clang::MemberExpr>(call->getCallee()) ||
             numberTypeOfVector(code, call->getImplicitObjectArgument()->getType()) != element;
    });
    for (const auto *call : calls)
      if (memberOf(*call).getMemberNameInfo().getAsString() == "resize")
        noteSize(code.text(memberOf(*call).getBase()), *call->getArg(0));
    for (const auto *call : calls)
      rewriteCall(*call);
    if (largest == 0)
      return {};
    for (const Span type : types)
      edit.replacements.push_back({type, name});
    edit.replacements.push_back(
        {{0, 0}, "typedef " + element + " " + name + "[" + std::to_string(largest) + "];\n"});
    return edit;
  }

private:
  static const clang::MemberExpr &memberOf(const clang::CXXMemberCallExpr &call) {
    return *llvm::cast<clang::MemberExpr>(call.getCallee());
  }

  void noteSize(const std::string &vector, const clang::Expr &size) {
    const auto number = size.isValueDependent() ? std::nullopt : size.getIntegerConstantExpr(code.context);
    if (const clang::InitListExpr *list = bracedListOf(&size); list != nullptr || number)
      largest = std::max(largest, sizes[vector] = number ? number->getLimitedValue() : list->getNumInits());
  }

  void rewriteInitialiser(const clang::VarDecl &variable) {
    const auto *construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(
        variable.hasInit() ? variable.getInit()->IgnoreImplicit() : nullptr);
    if (construction == nullptr)
      return;
    const unsigned end = code.span(variable.getSourceRange()).end;
    if (construction->getNumArgs() == 0 && construction->getParenOrBraceRange().isInvalid())
      return edit.replacements.push_back({{end, end}, " = {}"});
    if (construction->getNumArgs() == 0)
      return;
    noteSize(variable.getNameAsString(), *construction->getArg(0));
    if (bracedListOf(construction->getArg(0)) == nullptr)
      edit.replacements.push_back({{code.span(variable.getLocation()).end, end}, " = {}"});
  }

  void rewriteAssignment(const clang::CXXOperatorCallExpr &call) {
    const clang::InitListExpr *list = bracedListOf(call.getArg(1));
    if (list == nullptr || !code.isStatement(&call))
      return;
    noteSize(code.text(call.getArg(0)), *call.getArg(1));
    edit.replacements.push_back({code.extent(&call), "{ " + element + " items[] = " + code.text(list) +
                                                         "; __builtin_memcpy(" + code.text(call.getArg(0)) +
                                                         ", items, sizeof items); }"});
  }

  void rewriteCall(const clang::CXXMemberCallExpr &call) {
    const clang::MemberExpr &member = memberOf(call);
    const std::string name = member.getMemberNameInfo().getAsString();
    const auto known = sizes.find(code.text(member.getBase()));
    const std::string size = std::to_string(known != sizes.end() ? known->second : largest);
    const std::string array =
        member.isArrow() ? "(*" + code.text(member.getBase()) + ")" : code.operand(member.getBase());
    if (name == "data" || name == "begin")
      edit.replacements.push_back({code.span(&call), array});
    else if (name == "end")
      edit.replacements.push_back({code.span(&call), "(" + array + " + " + size + ")"});
    else if (name == "size")
      edit.replacements.push_back({code.span(&call), size + "ul"});
    else if ((name == "resize" || name == "reserve" || name == "clear") && code.isStatement(&call))
      edit.replacements.push_back(code.removal(&call));
  }

  const Code &code;
  std::string element;
  std::map<std::string, uint64_t> sizes; ///< By how the vector is written.
  uint64_t largest = 0;
  Edit edit;
};

std::vector<Edit> replaceVectors(const Code &code) {
  std::map<std::string, std::vector<Span>> written;
  for (const clang::TypeLoc type : code.types)
    if (const clang::TypeLoc named = nameIn(type).named;
        named && named.getAs<clang::TemplateSpecializationTypeLoc>())
      if (const std::string element = numberTypeOfVector(code, type.getType()); !element.empty())
        written[element].push_back(code.span(type.getSourceRange()));
  std::vector<Edit> edits;
  edits.reserve(written.size());
  for (const auto &[element, types] : written)
    edits.push_back(VectorRewriter(code, element).go(types, "Array" + std::to_string(edits.size() + 1)));
  return edits;
}

const RegisteredPass ReplaceVectorsPass("vectors", replaceVectors);

} // namespace
} // namespace wrongcode
