// Whether a fault lies where it can cause a divergence, going by its place alone.
#pragma once

#include "localize/functions.h"

namespace wrongcode {

bool isInGuiltyFunction(const Location &location, const GuiltyCode &guilty, Outlines &outlines);

/// For a fault or an open question that has a location, where at least the guilty sources are known.
bool reachesGuiltyCode(const Evidence &evidence, const GuiltyCode &guilty, Outlines &outlines);

/// Such a fault has no fixed effect, so whatever else differs in the same run may come from it too.
bool damagesAnything(FaultKind kind);

} // namespace wrongcode
