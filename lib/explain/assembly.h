// The code of one function, to be read by a person.
#pragma once

#include "kernel/trial.h"

namespace wrongcode {

/// Empty if it does not compile.
std::string assemblyOf(Session &session, const Source &source, const BuildConfig &config);

/// Labels and instructions: those of these symbols and their clones, or all where the listing has none of them.
Strings instructionsIn(std::string_view assembly, const Strings &symbols);

} // namespace wrongcode
