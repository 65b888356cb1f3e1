// Finds the divergence that bisect, reduce and drafts work on.
#pragma once

#include "commands.h"
#include "compare/divergence.h"

namespace wrongcode {

/// What bisect and reduce start from.
struct StartingPoint {
  Divergence divergence;
  std::vector<const Toolchain *> named; ///< Every compiler that the options name.
};

/// Throws for options that a report settles.
void requireNoMatrix(const Options &options);

using ClaimOutputs = std::function<void(const Kernel &)>;

/// The first diverging cell of a kernel's matrix, or that of a finding in a report. The outputs are refused,
/// before any work is done, if they would overwrite what the job reads. A job with outputs makes sources,
/// so in place of a project it gets one of its programs.
StartingPoint findStartingPoint(Session &session, const Options &options,
                                const ClaimOutputs &claimOutputs = {});

} // namespace wrongcode
