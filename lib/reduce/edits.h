// Changes to a source's text, as the passes propose them.
#pragma once

#include "support/hash.h"

namespace wrongcode {

struct Splice {
  size_t begin = 0;
  size_t end = 0;
  std::string text{};
};

/// Splices that only make sense together: in order, and apart from each other.
struct TextEdit {
  std::vector<Splice> splices;
  bool harmless = false;                 ///< It should leave what the program does as it is.
  std::optional<size_t> unlessReached{}; ///< Where a statement can tell whether a run gets here.
};

/// A splice gives way to one that covers it. An edit that cuts across an earlier one is left out.
std::string applyEdits(std::string_view text, const std::vector<TextEdit> &edits);

/// Stays the same while other parts of the text change.
Digest signatureOf(std::string_view text, const TextEdit &edit);

/// One for each line that is not blank, for a source that the helper cannot read.
std::vector<TextEdit> droppingLines(std::string_view text);

} // namespace wrongcode
