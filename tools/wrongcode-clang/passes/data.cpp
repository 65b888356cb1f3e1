// Initialisers and lists lose their items, and printf prints only one of its values.
#include "wrongcode-clang/source/pass.h"

#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

void printOneValue(const Code &code, const clang::CallExpr *call, std::vector<Edit> &edits) {
  static const llvm::Regex conversion("^([^%]|%%)*(%[-+ #0-9.]*[hlLzjt]*[a-zA-Z])");
  const auto *format = llvm::dyn_cast<clang::StringLiteral>(call->getArg(0)->IgnoreParenImpCasts());
  llvm::StringRef rest = format != nullptr && format->isOrdinary() ? format->getString() : "";
  llvm::SmallVector<llvm::StringRef> match;
  for (unsigned i = 1; i < call->getNumArgs() && conversion.match(rest, &match); ++i) {
    rest = rest.substr(static_cast<size_t>(match[0].end() - rest.begin()));
    const Span arguments{code.span(call->getArg(0)).begin, code.span(call->getRParenLoc()).begin};
    if (const std::string text = "\"" + match[2].str() + "\\n\", " + code.text(call->getArg(i));
        text.size() < code.text(arguments).size())
      edits.push_back({{{arguments, text}}});
  }
}

std::vector<Edit> dropData(const Code &code) {
  std::vector<Edit> edits;
  for (const auto *call : code.all<clang::CallExpr>())
    if (isPrintf(*call))
      printOneValue(code, call, edits);
  for (const auto *variable : code.all<clang::VarDecl>())
    if (const size_t value = code.lexemeAt(code.span(variable->getInit()).begin);
        code.span(variable->getInit()).isValid() && value > 0 &&
        code.lexemes[value - 1].kind == clang::tok::equal)
      edits.push_back({{{{code.lexemes[value - 1].span.begin, code.span(variable->getInit()).end}}}});
  for (const auto *list : code.all<clang::InitListExpr>())
    for (const clang::Expr *item : llvm::reverse(list->inits()))
      if (code.span(item) != code.span(list))
        edits.push_back({{{code.listItem(code.span(item))}}});
  return edits;
}

const RegisteredPass DropDataPass("data", dropData);

} // namespace
} // namespace wrongcode
