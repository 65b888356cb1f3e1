#pragma once

#include "kernel/trial.h"

namespace wrongcode {

Args tritonCommand(const Kernel &kernel, const BuildConfig &config);

/// Triton compiles while the script runs. A failure of that comes back as a failed step, like any other build's.
KernelTrial tryTriton(Session &session, const Kernel &kernel, const BuildConfig &config);

} // namespace wrongcode
