#pragma once

#include "kernel/options.h"

namespace wrongcode {

struct Manifest {
  std::vector<fs::path> sources;
  std::vector<Setting> settings;
};

Manifest readManifest(const fs::path &path);

} // namespace wrongcode
