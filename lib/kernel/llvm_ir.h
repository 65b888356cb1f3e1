#pragma once

#include "kernel/kernel.h"

namespace wrongcode {

/// Sets what is rewritten in a kernel's modules, and the target that they are for.
/// Throws if an entry is defined in none of them.
void adoptIr(Kernel &kernel, const Strings &entries);

/// The kernel's sources as they are built. A CPU that a module's functions name would override the flags' own, so
/// it is dropped where the flags name one.
std::vector<Source> sourcesUnder(const Kernel &kernel, const Args &flags);

/// Why the toolchain cannot test the kernel's modules; empty if it can, or there are none.
std::string obstacleToIr(Executor &executor, const Toolchain &toolchain, const Kernel &kernel);

} // namespace wrongcode
