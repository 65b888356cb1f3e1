// Makes programs of generated Fortran procedures.
#pragma once

#include "hunt/generator/programs.h"

namespace wrongcode::generator::fortran {

/// Its main program does what the driver does for C, but each line has the results themselves, and there is one round.
BatchSource batchOf(std::span<const Function> functions, std::string_view only, Layout layout);
std::string lineInBatch(const Function &function);

/// One procedure, with a line of output for each result.
Strings programOf(const Function &function, Layout layout);
std::string outputOfProgram(const Function &function);

} // namespace wrongcode::generator::fortran
