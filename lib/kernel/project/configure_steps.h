// Runs a project's configure steps once for a build folder, and gives later builds there what they wrote.
#pragma once

#include "support/files.h"

#include <set>

namespace wrongcode {

/// How many of the first commands are CMake, Meson, or a configure script and what generates it.
size_t countConfigureSteps(const std::vector<Args> &commands);

/// What commands have changed in a tree since this was made.
class TreeChanges {
public:
  explicit TreeChanges(fs::path tree);

  /// The regular files among them.
  [[nodiscard]] std::vector<fs::path> files() const;

  /// Copies them to a new folder. Saves nothing if a file was removed, or if they cannot all be copied.
  void save(const fs::path &folder, const std::set<fs::path> &leftOut = {}) const;

  /// Files keep the times that they had, by which make tells that they are up to date.
  static void restore(const fs::path &folder, const fs::path &tree);

private:
  fs::path tree;
  int64_t started;
  std::vector<fs::path> filesBefore;
};

} // namespace wrongcode
