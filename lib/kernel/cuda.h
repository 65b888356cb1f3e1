#pragma once

#include "kernel/trial.h"

namespace wrongcode {

/// A run whose launches the GPU refused has no outcome: what it prints was not computed there.
KernelTrial withoutRefusedLaunches(Trial trial);

} // namespace wrongcode
