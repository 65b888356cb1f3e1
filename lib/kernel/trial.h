#pragma once

#include "kernel/kernel.h"
#include "toolchain/workbench.h"

namespace wrongcode {

/// How to build and run a kernel once.
struct Setup {
  const Toolchain *toolchain = nullptr;
  Words flags;
  Runner runner{};
  std::vector<Source> extraSources{};
  const Program *frontEnd = nullptr;
  Words environment{};
  std::optional<Seconds> timeout{};
  bool fresh = false;   ///< Run even if the same program has run before.
  bool crowded = false; ///< Run beside more others than there are jobs.
};

struct KernelTrial : Trial {
  bool quickLink = true;
  std::string notRun{}; ///< Why there is no outcome, though it was built.
  /// In place of the outcome where the emulator crashed: what the program had done until then.
  std::shared_ptr<const Outcome> beforeEmulatorCrash{};
};

/// Not for a project, which has no plan.
Plan planKernel(Builder &builder, const Kernel &kernel, const Setup &setup, bool quickLink = true);

KernelTrial tryKernel(Workbench &bench, const Kernel &kernel, const Setup &setup);

/// Only builds it, where that can be done alone. A step for each source comes first.
Trial buildKernel(Workbench &bench, const Kernel &kernel, const Setup &setup, bool links = true);

/// Of one run, unless its setup names another.
inline Seconds timeLimitFor(const Workbench &bench, const Kernel &kernel) {
  const ExecutorSettings &settings = bench.executor.settings();
  if (kernel.language() == Language::Python) // it is compiled while it runs
    return settings.run.time + settings.build.time;
  return kernel.project ? settings.projectRunTime : settings.run.time;
}

/// All but the command.
RunStep runStepOf(const Kernel &kernel, const Setup &setup);
Words runEnvironment(const Kernel &kernel, const Setup &setup);

/// Lines for a shell that build the kernel into `program`, in the current folder, and run it.
Words reproduction(const Kernel &kernel, const Setup &setup, const std::string &program,
                   bool quickLink = true);

Setup withFlags(Setup setup, const Words &more);
Setup withEnvironment(Setup setup, const std::string &variable);

/// With a file of lib/runtime linked in.
Setup withRuntimeSource(Setup setup, const std::string &name);

/// Equal for setups that differ in nothing but the compiler.
Digest keyAcrossCompilers(const Kernel &kernel, const Setup &setup);

} // namespace wrongcode
