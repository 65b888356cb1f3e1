// Where wrongcode's own files are installed.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// The top of the installed (or build) tree, found from the running program, so the tree can be moved.
const fs::path &installPrefix();

/// The wrongcode program itself.
fs::path ownProgram();

/// The folder with kernels/, configs/ and runtime/.
fs::path resourceFolder();

/// The folder that holds wrongcode/kernel.h.
fs::path includeFolder();

} // namespace wrongcode
