#pragma once

#include "toolchain/toolchain.h"

namespace wrongcode {

bool asksForOpenMp(const Args &flags);

/// Whether `target` regions run on a device of their own, even if that is the host.
bool asksForOffload(const Args &flags);

bool hasOpenMpRuntime(const Toolchain &toolchain);

/// Debian's libomp packages conflict, so a Clang without its own takes another version's. These are the flags
/// for that, or for a runtime of its own that the loader would not find; empty where none is needed, or there is none.
Args borrowedOpenMp(const Toolchain &toolchain, const Args &flags);

/// Whether a link failed because the borrowed runtime is too old for this Clang.
bool outgrewBorrowedOpenMp(const Toolchain &toolchain, const Args &flags, std::string_view messages);

/// What tells TSan about OpenMP's synchronisation.
std::optional<fs::path> archerLibrary(const Toolchain &toolchain);

} // namespace wrongcode
