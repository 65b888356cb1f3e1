// One function for each build system. Each gives nothing for a project that does not use it.
#pragma once

#include "kernel/detection/detection.h"

namespace wrongcode {

struct ProjectFolder {
  fs::path path;
  DetectedFor purpose;

  [[nodiscard]] bool has(const fs::path &name) const { return fs::is_regular_file(path / name); }

  /// Empty if there is no such file.
  [[nodiscard]] std::string read(const fs::path &name) const;

  /// The folders, one or two levels down, that hold such a file; the newest file first. None for a manifest.
  [[nodiscard]] std::vector<fs::path> foldersWith(const fs::path &name) const;

  /// Says that the build is the user's in `out`, and names their others.
  static void describeUsersBuild(DetectedBuild &detected, const fs::path &out,
                                 const std::vector<fs::path> &all);

  /// Where a project that the user has not configured is built.
  [[nodiscard]] std::string newBuildFolder() const;
};

std::optional<DetectedBuild> detectPythonBackend(const ProjectFolder &folder);
std::optional<DetectedBuild> detectCMake(const ProjectFolder &folder);
std::optional<DetectedBuild> detectMeson(const ProjectFolder &folder);
std::optional<DetectedBuild> detectConfigure(const ProjectFolder &folder);
std::optional<DetectedBuild> detectSetuptools(const ProjectFolder &folder);
std::optional<DetectedBuild> detectMake(const ProjectFolder &folder);
std::optional<DetectedBuild> detectCompileDatabase(const ProjectFolder &folder);

std::vector<Args> compilersOfDatabase(const fs::path &file);

} // namespace wrongcode
