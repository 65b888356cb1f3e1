#pragma once

#include "toolchain/catalog.h"
#include "toolchain/runner.h"

namespace wrongcode {

/// What one invocation has learnt about this machine, around its one Executor.
struct Workbench {
  explicit Workbench(ExecutorSettings settings) : executor(std::move(settings)) {}

  Executor executor;
  Catalog catalog{executor};
  Builder builder{executor};
  Runners runners{executor, builder};
  OnceMap<fs::path>
      projectCopies; ///< As this invocation first saw each project, for it may be edited meanwhile.
  OnceMap<Words> projectLeftovers;
  OnceMap<Trial> projectTrials;
  OnceMap<Coverage> projectTraces;
};

} // namespace wrongcode
