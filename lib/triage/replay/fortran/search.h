#pragma once

#include "triage/replay/search.h"

namespace wrongcode {

/// As `searchReplays`. No compiler turns optimisation off for one Fortran procedure, so this also finds which of those in
/// the guilty files is at fault: it tries each, and those that others call first.
ReplayOutcome searchFortranReplays(const CheckContext &program, const Divergence &divergence,
                                   const GuiltyCode &guilty,
                                   const std::function<bool(const Replay &)> &accepts);

} // namespace wrongcode
