// Turns a project into plain sources that can be reduced.
#pragma once

#include "compare/divergence.h"

namespace wrongcode {

/// For a project, as a kernel of plain sources: the replay of a call that goes wrong, or else one of its programs
/// that diverges when it is called as the run calls it. Throws if there is neither. Any other divergence as it is.
Divergence withoutBuildSystem(Session &session, const Divergence &original);

} // namespace wrongcode
