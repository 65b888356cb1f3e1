#pragma once

#include "toolchain/builder.h"

namespace wrongcode {

/// The extensions that some flags enable, the oldest first, by the names that compilers give them.
Words featuresOf(std::string_view target, const FlagFacts &facts);

/// Flags that enable these on top of the target's baseline.
Words flagsEnabling(std::string_view target, const Words &features);

} // namespace wrongcode
