// Finds the headers that sources name, without a compiler.
#pragma once

#include "kernel/kernel.h"

#include <set>

namespace wrongcode {

/// The user's files that its sources name after a `#`, and so on within those, whatever the conditions. A
/// compiler knows better, but only tells once it has built the kernel.
std::set<fs::path> includesNamedIn(const Kernel &kernel, const Args &flags);

} // namespace wrongcode
