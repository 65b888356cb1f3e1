// Changes that give one fault of a program a meaning.
#pragma once

#include "localize/functions.h"

namespace wrongcode {

struct Repair {
  Mix edits{};
  Mix control{}; ///< Edits of the same shape that repair nothing.
  Args flags{};  ///< Where no edit is known.
};

/// One for each fault; nothing where none is known.
std::vector<std::optional<Repair>> repairsOf(const std::vector<Evidence *> &faults, const GuiltyCode &guilty,
                                             Outlines &outlines);

} // namespace wrongcode
