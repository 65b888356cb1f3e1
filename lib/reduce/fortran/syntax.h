// The tokens and lists of one statement in free form.
#pragma once

#include "support/fortran_lexer.h"

namespace wrongcode {

struct FortranToken {
  enum Type : uint8_t { Name, Number, String, Operator, Opening, Closing, Other };

  Type type = Other;
  size_t begin = 0; ///< In the source.
  std::string_view text;
  size_t partner = 0; ///< The index of the bracket that matches it; its own if there is none.

  [[nodiscard]] size_t end() const { return begin + text.size(); }
};

/// Indices of tokens.
struct TokenRange {
  size_t first = 0;
  size_t end = 0;
};

class FortranTokens : public std::vector<FortranToken> {
public:
  FortranTokens(std::string_view source, const FortranStatement &statement);

  /// Empty past the end.
  [[nodiscard]] std::string_view textAt(size_t index) const { return index < size() ? at(index).text : ""; }

  /// The items of a list, which commas part.
  [[nodiscard]] std::vector<TokenRange> itemsOf(TokenRange list) const;
  [[nodiscard]] TokenRange within(size_t opening) const { return {opening + 1, at(opening).partner}; }

  /// Where the operand that starts here ends, with its subscripts and components; here, if none starts.
  [[nodiscard]] size_t endOfOperand(size_t first) const;
};

} // namespace wrongcode
