#pragma once

#include "compare/divergence.h"

namespace wrongcode {

/// A program on its way to being smaller.
struct Candidate {
  std::vector<Source> sources; ///< Each with its text.
  Args searchFlags{};          ///< The preprocessor's flags that it still needs.
  bool needsInputs = true;     ///< The kernel's arguments, environment, standard input and files.
  bool selfChecking = false;
  std::string epilogue{}; ///< Follows the first source, and is not reduced.

  [[nodiscard]] const std::string &text(size_t source) const { return sources[source].text.value(); }
  [[nodiscard]] Candidate with(size_t source, std::string text) const;
  [[nodiscard]] size_t tokens() const;
  /// Equal for candidates that differ only in spacing.
  [[nodiscard]] Digest key() const;
};

/// Where source number `index` of a result goes: "small.c", "small.2.c".
fs::path reducedFile(const fs::path &output, size_t index, Language language);

/// Named for its place in a candidate: "reduced.c", "reduced.2.c".
Source candidateSource(size_t index, Language language, std::string text);

/// Words, strings and other characters that are not space, outside comments.
size_t countTokens(std::string_view text);

/// With one blank or line break for each run of space, and none where it cannot matter.
std::string withoutSpacing(std::string_view text);

/// Without the flags that a candidate has no use for: the preprocessor's, fixed form's, and those for warnings.
BuildConfig forCandidates(BuildConfig config);

/// The kernel, cell and reference with the candidate in place of the original's sources; nothing has run yet.
Divergence variantOf(const Divergence &original, const Candidate &candidate);

/// The same, for files that hold its texts.
Divergence withFiles(Divergence variant, const std::vector<fs::path> &files);

} // namespace wrongcode
