// Makes the trials of a project's divergence cheap, as far as that changes neither side's result.
#pragma once

#include "compare/divergence.h"

namespace wrongcode {

/// Its trials are built from a recording, and with stubs for the sources that do not run. It gets only what gives
/// the reference's and the cell's own results again. Any divergence but a surveyed project's stays as it is.
Divergence withShortcuts(Session &session, const Divergence &divergence);

} // namespace wrongcode
