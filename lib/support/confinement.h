// Keeps a process, and all that it starts, from changing a folder under any of its names.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// Mounts `folder` read-only for this process, but for `writable`, which may lie in it.
/// False where Linux allows no mount namespace, as in most containers. Only for a process with one thread.
bool mountReadOnly(const fs::path &folder, const fs::path &writable);

/// The weaker way, with Landlock: no file in `folder` can be removed, replaced or truncated. Neither can one
/// that lies directly in a folder above it. False where Linux lacks that.
bool forbidRemoval(const fs::path &folder, const fs::path &writable);

} // namespace wrongcode
