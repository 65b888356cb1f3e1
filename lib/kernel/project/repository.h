// Gives the copy of a project a Git repository of its own, for builds that ask Git for their version.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// Copies the repository that `project` lies in, if any, to `tree`. The copy borrows the user's objects,
/// which Git never writes to. Gives the project's path within the repository: empty at its top, or without one.
fs::path copyRepository(const fs::path &project, const fs::path &tree);

} // namespace wrongcode
