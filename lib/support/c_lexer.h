// Splits C or C++ into tokens, without preprocessing it. Any text will do.
#pragma once

#include <cstdint>
#include <string_view>

namespace wrongcode {

struct CToken {
  enum Class : uint8_t {
    Word,        ///< A name, a keyword or a number.
    Literal,     ///< A string or a character. One that its line does not close is only its quote.
    Punctuation, ///< One character.
    Comment,
    Blanks,
    LineEnd,
    Splice, ///< A backslash and the line's end after it.
  };

  Class type;
  std::string_view text;
};

/// Takes the first token off `rest`, which is not empty.
CToken takeCToken(std::string_view &rest);

} // namespace wrongcode
