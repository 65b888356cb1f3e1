// Writes the statements that print what a call gave, and what it changed.
#pragma once

#include "wrongcode-clang/replay/inputs.h"

namespace wrongcode {

/// `result` is the variable that holds what the call returned; it has no type if that is nothing.
Printing printingOfResults(ReplayUnit &unit, const RecordedCall &call, const Inputs &inputs,
                           const Place &result);

} // namespace wrongcode
