#pragma once

#include "hunt/generator/function.h"

#include <climits>

namespace wrongcode::generator::fortran {

Strings shapeNames();

/// What to leave out of a procedure, for a smaller test case.
struct Simplification {
  int mostStatements = INT_MAX;
  bool hasUnknowns = true;
};

/// Standard Fortran 2018, with what it has to print.
Function generate(const std::string &shape, uint64_t seed, const std::string &id,
                  Simplification simpler = {});

} // namespace wrongcode::generator::fortran
