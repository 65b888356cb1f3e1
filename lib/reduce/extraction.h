// Turns a project into plain sources that can be reduced.
#pragma once

#include "compare/divergence.h"

namespace wrongcode {

/// For a project: one of its programs that diverges when it is called as the run calls it, as a kernel of
/// plain sources. Any other divergence as it is. Throws if there is no such program.
Divergence withoutBuildSystem(Session &session, const Divergence &original);

} // namespace wrongcode
