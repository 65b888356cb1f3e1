// First, in one step, the directives that cannot matter: unused macros and repeated includes. Then each other.
#include "wrongcode-clang/source/pass.h"

#include <llvm/ADT/StringSet.h>

namespace wrongcode {
namespace {

std::vector<Edit> dropDirectives(const Code &code) {
  std::vector<Edit> edits(1);
  llvm::StringSet<> included;
  for (const Lexeme &lexeme : code.lexemes) {
    if (lexeme.kind != clang::tok::hash)
      continue;
    llvm::StringRef rest = code.source.slice(lexeme.span.begin + 1, lexeme.span.end).ltrim();
    if (rest.starts_with("if") || rest.starts_with("el") || rest.starts_with("endif"))
      continue;
    bool isIdle = rest.starts_with("pragma") && rest.contains("diagnostic");
    if (rest.consume_front("define") || rest.consume_front("undef"))
      isIdle = !code.preprocessing.usedMacros.contains(
          rest.ltrim()
              .take_while([](char letter) { return clang::isAsciiIdentifierContinue(letter); })
              .str());
    else if (rest.consume_front("include"))
      isIdle = !included.insert(rest.trim()).second;
    (isIdle ? edits[0] : edits.emplace_back()).replacements.push_back({lexeme.span});
  }
  return edits;
}

const RegisteredPass DropDirectivesPass("directives", dropDirectives);

} // namespace
} // namespace wrongcode
