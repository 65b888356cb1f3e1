// Asks a driver which compiler it is.
#pragma once

#include "toolchain/toolchain.h"

namespace wrongcode {

/// Asks a driver what it is. If it is neither GCC nor Clang, `missing` says so.
/// The result lacks its name and fingerprint, for most that discovery identifies are never used.
Toolchain identify(Executor &executor, const fs::path &driver, const Args &targetFlags);

Digest fingerprintOf(Executor &executor, const Toolchain &toolchain);

/// A program's resolved path, size and time, and those of the shared libraries that it loads.
std::string programStamp(Executor &executor, const fs::path &program);

/// The commands in what a driver prints under `-###`.
std::vector<Args> listedCommands(std::string_view listing);

} // namespace wrongcode
