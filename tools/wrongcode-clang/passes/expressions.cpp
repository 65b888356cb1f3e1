// An expression gives way to its value, to 0 or 1, or to one of its operands.
#include "wrongcode-clang/source/pass.h"

#include <llvm/ADT/StringExtras.h>

namespace wrongcode {
namespace {

void keepOneOperand(const Code &code, const clang::Expr *expression, std::vector<Edit> &edits) {
  const Span whole = code.span(expression);
  const auto *call = llvm::dyn_cast<clang::CallExpr>(expression);
  for (const clang::Stmt *child : expression->children())
    if (const Span part = code.span(child);
        whole.holds(part) && part != whole && (call == nullptr || child != call->getCallee()))
      edits.push_back({{{{whole.begin, part.begin}}, {{part.end, whole.end}}}});
}

std::vector<Edit> simplifyExpressions(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *expression : code.all<clang::Expr>()) {
    const Span whole = code.span(expression);
    if (!whole.isValid() || expression->getType().isNull() ||
        code.lexemeAt(whole.end) - code.lexemeAt(whole.begin) < 2)
      continue;
    clang::Expr::EvalResult value;
    const bool isKnown = !expression->isValueDependent() && expression->getType()->isIntegerType() &&
                         expression->EvaluateAsInt(value, code.context);
    if (isKnown)
      edits.push_back({{{whole, llvm::toString(value.Val.getInt(), 10)}}, true});
    if (!isKnown && !code.isStatement(expression) && expression->getType()->isScalarType())
      for (const char *number : {"0", "1"})
        edits.push_back({{{whole, number}}});
    if (!llvm::isa<clang::InitListExpr>(expression))
      keepOneOperand(code, expression, edits);
    if (const auto *update = llvm::dyn_cast<clang::CompoundAssignOperator>(expression))
      edits.push_back({{{code.span(update->getOperatorLoc()), "="}}});
  }
  return edits;
}

const RegisteredPass SimplifyExpressionsPass("expressions", simplifyExpressions);

} // namespace
} // namespace wrongcode
