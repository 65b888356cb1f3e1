#pragma once

#include "kernel/options.h"
#include "kernel/project/project.h"

namespace wrongcode {

struct Manifest {
  std::vector<fs::path> sources;
  std::vector<Setting> settings;
  std::optional<Project> project;
};

Manifest readManifest(const fs::path &path);

} // namespace wrongcode
