#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// If a failed step shows the compiler itself failing, the kind: "internal-error", "compile-time-limit",
/// "compile-memory-limit". A status does not tell, so this reads the messages. A crash that follows an
/// error in the program does not count.
std::optional<std::string> crashKind(const Ending &ending, std::string_view messages);

/// The lines that say why a step failed, without the warnings before them.
std::string failureMessage(const Ending &ending, std::string_view messages);

/// What tells one crash from another: the assertion and the pass, but not the program's names or lines.
std::string crashSignature(std::string_view messages);

/// Pieces of text that the messages of a crash with this signature hold.
Words crashMarks(const std::string &signature);

} // namespace wrongcode
