#pragma once

#include "commands.h"

namespace wrongcode {

struct Invocation {
  int (*command)(const Options &) = nullptr; ///< Null if the help or the version was asked for, and printed.
  Options options;
};

/// Throws Error for bad usage.
Invocation readCommandLine(Args arguments);

} // namespace wrongcode
