// Which functions call which, as far as their names tell.
#pragma once

#include "localize/outline.h"
#include "search/delta.h"

namespace wrongcode {

using Definitions = std::vector<const Definition *>;

/// As against one that only passes values on or supplies constants.
bool computes(const Definition &function);

/// `roots`, and those of the functions that they call or hold as lambdas, directly or through the others.
Subset reachedFrom(const Subset &roots, const Definitions &functions);

/// The index of the innermost that computes something.
size_t innermostComputing(const Definitions &functions);

/// Those that only their own callees call. The others' code ends up in these.
Definitions outermostOf(const Definitions &functions);

} // namespace wrongcode
