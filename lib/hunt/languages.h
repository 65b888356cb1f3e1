// Which compilers of a hunt get Fortran, and which C and C++.
#pragma once

#include "hunt/hunt.h"

namespace wrongcode {

struct CompilersByLanguage {
  Strings ofC; ///< And of C++.
  Strings ofFortran;
};

/// Shapes that the user names go to every compiler. Otherwise a compiler that is named for Fortran gets Fortran.
CompilersByLanguage compilersByLanguage(Session &session, const HuntSettings &settings);

/// The hunt's shapes for the one group or the other.
Strings shapesOf(const HuntSettings &settings, bool inFortran);

} // namespace wrongcode
