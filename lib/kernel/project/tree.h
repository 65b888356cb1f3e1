#pragma once

#include "support/files.h"

namespace wrongcode {

/// Copies a project so that no path in the copy leads back to it, and so that make builds everything anew.
/// Leaves out version control, build folders and the cache. Throws for one that cannot be built elsewhere.
void copyProject(const fs::path &from, const fs::path &to);

/// Changes with the sources and build files, but not with a report or a baseline that lies among them.
Digest digestOfProject(const fs::path &directory);

} // namespace wrongcode
