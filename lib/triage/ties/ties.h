// Finds out which of a program's faults and open questions have a part in one divergence.
#pragma once

#include "localize/functions.h"
#include "triage/check_context.h"

namespace wrongcode {

/// Sets `isTied` in each of `checks`, and gives what the repairs that it tried have shown.
/// `divergence.kernel` has the sources that `outlines` knows.
std::vector<Evidence> testTies(std::vector<Evidence> &checks, const CheckContext &program,
                               const Divergence &divergence, const GuiltyCode &guilty, Outlines &outlines);

/// Whether single runs of mixed builds can tell anything, and in reasonable time.
bool canBeMixed(const Divergence &divergence);

} // namespace wrongcode
