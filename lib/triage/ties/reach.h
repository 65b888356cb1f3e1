// Whether a fault lies where it can cause a divergence, going by its place alone.
#pragma once

#include "localize/functions.h"

namespace wrongcode {

/// Its own place, or one that is related to it.
bool liesInGuiltyFunction(const Evidence &evidence, const GuiltyCode &guilty, Outlines &outlines);

/// For a fault or an open question that has a location, where at least the guilty sources are known.
bool reachesGuiltyCode(const Evidence &evidence, const GuiltyCode &guilty, Outlines &outlines);

} // namespace wrongcode
