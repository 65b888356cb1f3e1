#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// Some test frameworks succeed when a filter leaves them no test.
bool saysThatNoTestRan(const Outcome &outcome);

} // namespace wrongcode
