// Tells the guard in support/output_guard.h what a command line reads and writes.
#pragma once

#include "commands.h"
#include "support/output_guard.h"

namespace wrongcode {

/// Claims --json, the baseline and a report's -o. Throws if one of them holds something else of the user's.
void claimReports(const Options &options);

/// The same, as far as it can be told from a command line that is not valid. Throws nothing.
void claimReportsNamedIn(const Args &arguments);

/// Call it once the kernels are known. Throws if an output is one of their files, and removes older reports.
void protectKernels(const std::vector<Kernel> &kernels);

/// The same for the kernels that a report names, where they are still there.
void protectKernelsOf(const Report &report, const std::string &output);

/// The files that flags and runners name.
void protectMatrix(const Matrix &matrix);

} // namespace wrongcode
