#pragma once

#include "toolchain/catalog.h"
#include "toolchain/runner.h"

namespace wrongcode {

/// How a copy of a project is kept from using what the user's own build has left.
struct Leftovers {
  Strings removed{};           ///< Libraries that the build takes as they are, but makes if they are missing.
  bool touchesSources = false; ///< For stamp files and saved results, which look newer than their sources.
};

struct ProjectHistory;

/// What one invocation has learnt about this machine, around its one Executor.
struct Session {
  explicit Session(ExecutorSettings settings) : executor(std::move(settings)) {}

  Executor executor;
  Catalog catalog{executor};
  Builder builder{executor};
  Runners runners{executor, builder};
  /// Files and folders that are made once, such as each project as it first was, for it may be edited meanwhile.
  OnceMap<fs::path> lastingPaths;
  OnceMap<Leftovers> projectLeftovers;
  OnceMap<Trial> projectTrials;
  OnceMap<Coverage> projectTraces;
  OnceMap<std::shared_ptr<ProjectHistory>> projectHistories;
};

} // namespace wrongcode
