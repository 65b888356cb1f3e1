// Compares two runs of a test suite, test by test.
#pragma once

#include "execute/plan.h"
#include "kernel/options.h"
#include "model/difference.h"

namespace wrongcode {

std::optional<Difference> compareTests(const Outcome &expected, const Outcome &actual,
                                       const KernelOptions &options);

/// The names of those that fail in the same way in both, and so say nothing of the compiler.
Strings testsFailingAlike(const Outcome &expected, const Outcome &actual, const KernelOptions &options);

} // namespace wrongcode
