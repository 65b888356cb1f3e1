// Changes that give one fault of a program a meaning.
#pragma once

#include "localize/functions.h"

namespace wrongcode {

struct Repair {
  Mix edits{};
  Mix control{}; ///< Edits of the same shape that repair nothing.
  Args flags{};  ///< Where no edit is known.
  Mix removal{}; ///< Edits that keep its line from running.

  [[nodiscard]] bool isKnown() const { return !edits.insertions.empty() || !flags.empty(); }
};

/// One for each fault.
std::vector<Repair> repairsOf(const std::vector<Evidence *> &faults, const GuiltyCode &guilty,
                              Outlines &outlines);

} // namespace wrongcode
