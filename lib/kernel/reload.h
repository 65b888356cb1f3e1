// Finds the kernel that a stored report names.
#pragma once

#include "kernel/kernel.h"
#include "model/report.h"

namespace wrongcode {

/// A report's kernel, where it is now. Throws if it is gone, or its source has changed.
Kernel reloadKernel(const KernelRecord &stored, const fs::path &report);

} // namespace wrongcode
