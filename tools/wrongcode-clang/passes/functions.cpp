// A wrapper, or a function that is called once, takes the place of its calls.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

/// What stands for `this->` at this call.
std::string objectOf(const Code &code, const clang::CallExpr &call) {
  const clang::Expr *object = nullptr;
  if (const auto *method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call))
    object = method->getImplicitObjectArgument();
  else if (argumentsOf(call).size() < call.getNumArgs())
    object = call.getArg(0);
  if (object == nullptr || object->isImplicitCXXThis())
    return "";
  return code.operand(object) + (object->getType()->isPointerType() ? "->" : ".");
}

std::vector<Replacement> bindings(const Code &code, const clang::FunctionDecl &function,
                                  const clang::CallExpr &call) {
  std::vector<Replacement> replacements;
  for (const auto [parameter, argument] : llvm::zip(function.parameters(), argumentsOf(call)))
    llvm::append_range(replacements, replacingUses(code, parameter, code.operand(argument)));
  const Span body = code.span(function.getBody());
  for (const auto *member : code.all<clang::MemberExpr>())
    if (const Span name = code.span(member); member->isImplicitAccess() && body.holds(name))
      replacements.push_back({name, objectOf(code, call) + code.text(name)});
  return replacements;
}

/// The body's statements go before the caller's statement, and its result where the call was.
bool inlineCall(const Code &code, const clang::FunctionDecl &function, const clang::CallExpr &call,
                Edit &edit) {
  const auto *body = llvm::cast<clang::CompoundStmt>(function.getBody());
  const auto *exit = llvm::dyn_cast_or_null<clang::ReturnStmt>(body->body_back());
  const clang::Expr *result = exit != nullptr ? exit->getRetValue() : nullptr;
  const std::vector<Replacement> bound = bindings(code, function, call);
  const Span whole = code.span(body);
  const std::string steps =
      code.text({whole.begin + 1, exit != nullptr ? code.span(exit).begin : whole.end - 1}, bound);
  std::string value = code.text(code.span(result), bound);
  if (result != nullptr && !bindsTightly(result))
    value = "(" + value + ")";
  if (result == nullptr) {
    edit.replacements.push_back({code.extent(&call), "{" + steps + "}"});
    return code.isStatement(&call);
  }
  const clang::Stmt *statement = &call;
  while (body->size() > 1 && statement != nullptr && !code.isStatement(statement))
    statement = code.parentOf(statement);
  const Span around = code.extent(statement);
  if (body->size() > 1 && llvm::isa_and_nonnull<clang::CompoundStmt>(code.parentOf(statement)))
    edit.replacements.push_back({{around.begin, around.begin}, steps});
  else if (body->size() > 1)
    edit.replacements.insert(edit.replacements.end(),
                             {{{around.begin, around.begin}, "{" + steps}, {{around.end, around.end}, "}"}});
  edit.replacements.push_back({code.span(&call), value});
  return around.isValid();
}

/// Of a function and its caller only one can go at a time, for the caller's copy would keep the call.
bool overlaps(const Edit &one, const Edit &other) {
  return llvm::any_of(one.replacements, [&](const Replacement &a) {
    return llvm::any_of(other.replacements,
                        [&](const Replacement &b) { return a.span.holds(b.span) || b.span.holds(a.span); });
  });
}

std::vector<Edit> inlineFunctions(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *function : code.all<clang::FunctionDecl>()) {
    const auto *body = function->doesThisDeclarationHaveABody()
                           ? llvm::dyn_cast_or_null<clang::CompoundStmt>(function->getBody())
                           : nullptr;
    const auto uses = code.usesOf(function);
    if (body == nullptr || uses.empty() || (uses.size() > 1 && body->size() > 1))
      continue;
    Edit edit;
    for (const clang::FunctionDecl *written : function->redecls())
      edit.replacements.push_back({code.extent(written)});
    if (llvm::all_of(uses, [&](const clang::Expr *use) {
          return callOf(code, use) != nullptr && inlineCall(code, *function, *callOf(code, use), edit);
        })) {
      edit.harmless = llvm::none_of(
          edits, [&](const Edit &earlier) { return earlier.harmless && overlaps(earlier, edit); });
      edits.push_back(edit);
    }
  }
  return edits;
}

const RegisteredPass InlineFunctionsPass("functions", inlineFunctions);

} // namespace
} // namespace wrongcode
