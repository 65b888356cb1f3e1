// Chooses the parts of arrays that statements read and write.
#pragma once

#include "hunt/fortran/procedure.h"

namespace wrongcode::generator::fortran {

/// Some part of the variable with these extents, within its bounds. Nothing if the dimensions that it tried are too
/// short, which cannot be where the ranks are equal and each extent fits.
std::optional<Place> sectionOf(Procedure &f, const Variable &variable, const Extents &extents,
                               bool allowsVectors);

enum class Access : uint8_t {
  Read,
  Write,     ///< No element comes twice, in one iteration or in two.
  Associate, ///< The same, and without vector subscripts.
};

/// In a variable that is in scope, or else in a new one. One numeric type may stand in for another.
Place anyPlace(Procedure &f, ElementType type, const Extents &extents, Access access);

/// Often those of a variable in scope, or a little less.
Extents likelyExtents(Procedure &f, int highestRank);

} // namespace wrongcode::generator::fortran
