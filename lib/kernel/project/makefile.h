// A makefile that nothing configures may name its compiler itself, so CC and CXX have to be overridden.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// What follows the compiler's name where the makefile sets `variable` outside any condition, as in
/// `CC = gcc -std=c99`. Variables in it stay as they are.
std::string flagsInCompilerVariable(std::string_view makefile, std::string_view variable);

/// The value of MAKEFLAGS under which `command`, started in `folder`, uses these compilers. Empty if it is not make.
std::string makeFlagsFor(const Words &command, const fs::path &folder, const fs::path &c,
                         const fs::path &cxx);

} // namespace wrongcode
