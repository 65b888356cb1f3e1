// Chooses the function to name when a divergence needs several inlined into one another.
#pragma once

#include "localize/outline.h"

namespace wrongcode {

/// The index of the innermost that computes something. The others only pass values to it or supply constants.
size_t innermostComputing(const std::vector<const Definition *> &functions);

} // namespace wrongcode
