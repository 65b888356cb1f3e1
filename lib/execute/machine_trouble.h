// Failures that say nothing about the kernel or the compiler: the machine lacked disk space or memory.
#pragma once

#include "support/process.h"

namespace wrongcode {

/// Throws if that is why a compiler, a linker or a build command failed. `folder` is where it wrote.
void requireMachineCouldBuild(const Ending &ending, std::string_view messages, const fs::path &folder);

/// Throws if that may have changed what a run did. `killsBefore` is what `outOfMemoryKills` said before it.
void requireMachineCouldRun(const ProcessResult &run, const fs::path &folder, uint64_t killsBefore);

/// What `ulimit -v` or `ulimit -d` allows a process.
std::optional<uint64_t> inheritedMemoryLimit();

/// How many processes Linux has killed for want of memory.
uint64_t outOfMemoryKills();

} // namespace wrongcode
