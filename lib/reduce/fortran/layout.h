// Writes Fortran with one statement to a line.
#pragma once

#include "support/fortran_lexer.h"

namespace wrongcode {

enum class FortranLayout : uint8_t {
  Free,
  BothForms, ///< It means the same in free and in fixed form.
};

/// Indented, in lower case, and with no comments but directives.
std::string laidOut(std::string_view source, FortranForm form, FortranLayout layout);

} // namespace wrongcode
