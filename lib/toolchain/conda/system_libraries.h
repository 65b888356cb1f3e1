// conda-forge's compilers come with an old C library of their own, and see none of the system's libraries.
#pragma once

#include "toolchain/conda/installed.h"

namespace wrongcode {

/// Has it build as the system's compilers do, so that a project finds what it needs. Not where the system has no headers.
void useSystemLibraries(const InstalledToolchain &toolchain);

/// Throws unless a small program that it builds in that folder runs.
void requireThatItBuilds(const InstalledToolchain &toolchain, const fs::path &folder);

} // namespace wrongcode
