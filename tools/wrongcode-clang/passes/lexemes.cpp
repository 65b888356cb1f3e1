// What no other pass knows of: a few lexemes in a row, or a pair of brackets, or what they hold.
#include "wrongcode-clang/source/pass.h"

namespace wrongcode {
namespace {

std::vector<Edit> dropLexemes(const Code &code) {
  using namespace clang::tok;
  constexpr size_t longestRun = 3;
  const std::vector<Lexeme> &lexemes = code.lexemes;
  std::vector<Edit> edits;
  const auto run = [&](size_t first, size_t last) {
    return Replacement{{lexemes[first].span.begin, lexemes[last].span.end}};
  };
  std::vector<size_t> open;
  for (size_t i = 0; i < lexemes.size(); ++i) {
    if (llvm::is_contained({l_paren, l_square, l_brace}, lexemes[i].kind))
      open.push_back(i);
    if (!llvm::is_contained({r_paren, r_square, r_brace}, lexemes[i].kind) || open.empty())
      continue;
    const size_t first = open.back();
    open.pop_back();
    if (first > 0 && lexemes[first - 1].kind == raw_identifier)
      edits.push_back({{run(first - 1, i)}});
    edits.push_back({{run(first, i)}});
    if (first + 1 < i)
      edits.insert(edits.end(), {{{run(first + 1, i - 1)}}, {{run(first, first), run(i, i)}}});
  }
  // Compilers only warn of a last member without its semicolon, and that warning has no flag.
  const auto leavesUnended = [&](size_t first, size_t end) {
    return first > 0 && end < lexemes.size() && lexemes[end - 1].kind == semi &&
           lexemes[end].kind == r_brace && !llvm::is_contained({semi, l_brace}, lexemes[first - 1].kind);
  };
  for (size_t length = longestRun; length > 0; --length)
    for (size_t i = 0; i + length <= lexemes.size(); ++i)
      if (!leavesUnended(i, i + length) &&
          llvm::none_of(llvm::ArrayRef(lexemes).slice(i, length), [](const Lexeme &one) {
            return llvm::is_contained({hash, l_paren, r_paren, l_square, r_square, l_brace, r_brace},
                                      one.kind);
          }))
        edits.push_back({{run(i, i + length - 1)}});
  return edits;
}

const RegisteredPass DropLexemesPass("lexemes", dropLexemes);

} // namespace
} // namespace wrongcode
