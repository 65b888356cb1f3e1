#pragma once

#include "localize/outline.h"

namespace wrongcode {

/// Its procedures and its main program. The text is the source's own, for Fortran's includes cannot be put in.
SourceOutline fortranOutlineOf(const Kernel &kernel, size_t source);

/// Edits that put CONTINUE in the place of the statement at this line.
std::vector<Insertion> removalOfStatement(const Kernel &kernel, size_t source, size_t line);

} // namespace wrongcode
