// How the statements of a Fortran source nest.
#pragma once

#include "toolchain/fortran/program_units.h"

namespace wrongcode {

/// A program unit, a construct, an interface block or a type definition. All are indices of statements.
struct FortranConstruct {
  size_t first = 0;
  size_t last = 0;
  std::vector<size_t> dividers{}; ///< ELSE, CASE, CONTAINS and their like.
  bool isUnit = false;
};

/// Each comes before those within it.
std::vector<FortranConstruct> constructsOf(const FortranFile &file);

} // namespace wrongcode
