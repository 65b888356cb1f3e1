#pragma once

#include "kernel/options.h"
#include "kernel/project/project.h"

namespace wrongcode {

struct Manifest {
  std::vector<fs::path> sources;
  std::vector<Setting> settings;
  std::optional<Project> project;
  Strings entries{}; ///< Internal functions of its IR that its other sources call.
};

Manifest readManifest(const fs::path &path);

} // namespace wrongcode
