// The reduction passes for Fortran as `laidOut` writes it.
#pragma once

#include "reduce/edits.h"

namespace wrongcode {

/// `pass` is as `PassRunner::run` takes it. A pass that has no meaning in Fortran proposes nothing.
/// `usedElsewhere` is the text of the program's other sources.
std::vector<TextEdit> fortranEdits(std::string_view source, std::string_view pass,
                                   std::string_view usedElsewhere);

} // namespace wrongcode
