// Text that is inserted into the user's files, and the patch that does that.
#pragma once

#include "support/files.h"

#include <map>

namespace wrongcode {

struct SourceEdit {
  fs::path file; ///< Canonical.
  size_t line = 1;
  size_t offset = 0; ///< In the line, after any byte-order mark.
  std::string text;  ///< Its line ends become those of the line.

  bool operator==(const SourceEdit &) const = default;
};

/// Edits at one place keep their order.
using SourceEdits = std::vector<SourceEdit>;

/// All the edits are taken to be for this text.
std::string editedText(std::string_view text, const SourceEdits &edits);

/// For `git apply` or `patch -p1` in the folder that `name` starts from, wherever that lies in a repository.
std::string unifiedDiff(const std::string &name, std::string_view text, const SourceEdits &edits);

std::map<fs::path, SourceEdits> editsByFile(const SourceEdits &edits);

} // namespace wrongcode
