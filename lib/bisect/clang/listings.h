// Reads what Clang prints of its passes.
#pragma once

#include "support/strings.h"

#include <map>

namespace wrongcode {

/// One line that -opt-bisect-limit prints, and what follows it.
struct ClangPassRun {
  size_t number = 0;
  std::string name;
  std::string unit;      ///< "[module]", "function (main)", "loop %5 in function main"
  std::string_view said; ///< Up to the next such line.

  /// The back end has the old pass manager, which names units its own way.
  [[nodiscard]] bool inBackEnd() const;
  [[nodiscard]] bool isOnLoop() const;
  /// Empty where the unit does not name one function.
  [[nodiscard]] std::string symbol() const;
};

std::vector<ClangPassRun> clangPassRuns(std::string_view log);

/// The definitions in a module of textual IR, by symbol.
std::map<std::string, std::string_view> definitionsIn(std::string_view module);

} // namespace wrongcode
