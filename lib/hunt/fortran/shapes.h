#pragma once

#include "hunt/generator/function.h"

namespace wrongcode::generator::fortran {

Strings shapeNames();

/// Standard Fortran 2018, with what it has to print.
Function generate(const std::string &shape, uint64_t seed, const std::string &id);

} // namespace wrongcode::generator::fortran
