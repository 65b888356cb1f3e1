// What a report says about the catalogue of known bugs.
#pragma once

#include "support/strings.h"

#include <optional>

namespace wrongcode {

/// The entry of the catalogue that a miscompile probably is.
struct KnownAs {
  std::string kernel; ///< "known/byte-rotation.c"
  std::string title;
  std::string report;          ///< Empty if none is known.
  bool isSameAsReport = false; ///< Or only of the same kind.
  Strings evidence{};

  [[nodiscard]] std::string reportInWords() const {
    return report.empty() ? "no public report is known" : (isSameAsReport ? "" : "same kind as ") + report;
  }
};

/// Flags, and the entries that were still wrong when all were run again with them.
struct TestedFlags {
  Args flags;
  Strings remaining;

  bool operator==(const TestedFlags &) const = default;
};

/// For the known bugs that one compiler has shown on one target.
struct KnownBugsWorkaround {
  std::string toolchain;
  TestedFlags best;
  std::optional<TestedFlags> atSameLevel{}; ///< If `best` has to lower the level of optimisation.
};

} // namespace wrongcode
