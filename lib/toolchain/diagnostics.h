// Reads a compiler's errors and crashes.
#pragma once

#include "execute/plan.h"
#include "model/kind.h"

namespace wrongcode {

/// If a failed step shows the compiler itself failing, the kind. A status does not tell, so this reads the messages. A crash that follows an
/// error in the program does not count.
std::optional<FaultKind> crashKind(const Ending &ending, std::string_view messages);

/// The lines that say why a step failed, without the warnings before them.
std::string failureMessage(const Ending &ending, std::string_view messages);

/// What tells one crash from another: the assertion and the pass, but not the program's names or lines.
std::string crashSignature(std::string_view messages);

/// Pieces of text that the messages of the same crash hold.
Strings crashMarks(std::string_view messages);

} // namespace wrongcode
