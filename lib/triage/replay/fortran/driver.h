// Writes the main program that makes recorded calls again.
#pragma once

#include "triage/replay/fortran/calls.h"

#include <span>

namespace wrongcode {

struct CalledProcedure {
  std::string name;
  std::string module; ///< Empty for an external procedure.
};

/// Whether each of its values can be written as a constant.
bool canBeWritten(const FortranCall &call);

/// It prints the result and each argument that the call wrote. With several calls, `ReplaySeparator` comes before each.
std::string fortranDriver(const CalledProcedure &procedure, std::span<const FortranCall> calls);

} // namespace wrongcode
