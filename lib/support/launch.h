// Starts one child process.
#pragma once

#include "support/process.h"

namespace wrongcode {

struct StandardStreams {
  int in;
  int out;
  int err;
};

/// Starts a command as the leader of a new process group. Returns its pid, or -1 with an errno in `cause`.
int launch(const Command &command, StandardStreams streams, uint64_t largestFile, int &cause);

} // namespace wrongcode
