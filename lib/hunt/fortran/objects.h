// Declares the arrays that a procedure works on.
#pragma once

#include "hunt/fortran/procedure.h"

namespace wrongcode::generator::fortran {

constexpr int HighestRank = 3;

/// Small, and at times 0.
int anyExtent(Random &random, int rank);
Extents anyExtents(Random &random, int rank);

/// "-1:3, 4"
std::string boundsOf(const std::vector<int> &lower, const Extents &extents);
/// ":, :"
std::string deferredShape(size_t rank);
std::vector<int> anyLowerBounds(Random &random, size_t rank);

/// Adds a variable with at least these extents to those in scope, and gives it. It is a variable of the module, a
/// component of one, or a dummy argument.
Variable newArray(Procedure &f, ElementType type, const Extents &least);

/// A new variable of the module that holds `values`, and that nothing writes to.
Term newTable(Procedure &f, const Tensor &values);

} // namespace wrongcode::generator::fortran
