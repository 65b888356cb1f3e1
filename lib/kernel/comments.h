// Finds the comments of a source.
#pragma once

#include "toolchain/language.h"

namespace wrongcode {

struct Comment {
  size_t line;
  std::string_view text;      ///< One line of it, without the comment's own marks.
  bool isConditional = false; ///< It lies under an #if that depends on macros.
};

/// Of C or C++, a line at a time. What only looks like one, in a string, is not, and `#if 0` hides them.
std::vector<Comment> commentLines(std::string_view source);

/// The rest of it, with its string and character literals emptied.
std::string codeOf(std::string_view source);

/// Of IR (`;`) or Python (`#`): those that have their line to themselves.
std::vector<Comment> wholeLineComments(std::string_view source, char mark);

/// In any language. Outside C's family, those that have their line to themselves.
std::vector<Comment> commentsOf(std::string_view source, const fs::path &file, Language language);

} // namespace wrongcode
