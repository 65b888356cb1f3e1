// Gives the copy of a project a Git repository of its own, for builds that ask Git for their version.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// Copies the repository that `project` lies in, if any: to `tree` if the project is at its top, else to the
/// folder above. The copy borrows the user's objects, which Git never writes to.
void copyRepository(const fs::path &project, const fs::path &tree);

} // namespace wrongcode
