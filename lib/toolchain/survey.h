// What this machine can test, for `doctor`.
#pragma once

#include "toolchain/session.h"

namespace wrongcode {

/// Something that a machine can test or cannot.
struct Capability {
  std::string target;
  std::string name;   ///< "gcc-12", "SVE at 256 bits"
  std::string detail; ///< Where it is, or what is wrong.
  bool available = false;
  std::string package{}; ///< The Debian package that would make it available, if one would.
};

/// Tries each toolchain on each target, and each instruction set that the shipped configs use.
std::vector<Capability> surveyMachine(Session &session);

} // namespace wrongcode
