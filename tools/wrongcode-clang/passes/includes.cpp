// Includes move to the top, where the headers can be parsed once for all the variants of what follows.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> hoistIncludes(const Code &code) {
  Edit edit;
  Replacement hoisted;
  int depth = 0;
  unsigned lastOutside = 0;
  for (const Lexeme &lexeme : code.lexemes) {
    if (lexeme.kind != clang::tok::hash) {
      if (!hoisted.span.isValid())
        hoisted.span = {lastOutside, lastOutside};
      continue;
    }
    const llvm::StringRef rest = code.source.slice(lexeme.span.begin + 1, lexeme.span.end).ltrim();
    depth += static_cast<int>(rest.starts_with("if")) - static_cast<int>(rest.starts_with("endif"));
    if (depth == 0)
      lastOutside = lexeme.span.end;
    if (depth == 0 && hoisted.span.isValid() && rest.starts_with("include")) {
      hoisted.text += "\n" + code.text(lexeme.span) + "\n";
      edit.replacements.push_back({lexeme.span});
    }
  }
  if (!edit.replacements.empty())
    edit.replacements.push_back(hoisted);
  return {edit};
}

const RegisteredPass HoistIncludesPass("includes", hoistIncludes);

} // namespace
} // namespace wrongcode
