// The files that hold a hunt's program.
#pragma once

#include "kernel/kernel.h"

namespace wrongcode {

struct KernelFile {
  fs::path path;
  std::string text;
};

/// The first source goes to `path`. Callers that lie apart go beside it, and then a manifest of the two.
/// The last file is the one to load.
std::vector<KernelFile> filesOfKernel(const fs::path &path, const Strings &texts);

} // namespace wrongcode
