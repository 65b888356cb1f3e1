// Under Ninja, CMake preprocesses each Fortran source into the build folder to find its modules, and compiles that copy.
// The wrapper compiles the source itself, so that reports and patches name the user's file.
#pragma once

#include "toolchain/flags.h"

namespace wrongcode {

/// If these arguments of a Fortran compiler write such a copy, they are saved beside it.
void notePreprocessing(const Args &arguments);

/// If they compile such a copy, those that compile its source to the same object. Otherwise they stay as they are.
Args withoutPreprocessedCopy(const Args &arguments);

} // namespace wrongcode
