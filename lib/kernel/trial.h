// Builds and runs a kernel once.
#pragma once

#include "kernel/kernel.h"
#include "toolchain/session.h"

namespace wrongcode {

/// How to build and run a kernel once.
struct BuildConfig {
  const Toolchain *toolchain = nullptr;
  Args flags;
  Runner runner{};
  std::vector<Source> extraSources{};
  const Program *frontEnd = nullptr;
  Args environment{};
  std::optional<Seconds> timeout{};
  bool fresh = false;       ///< Run even if the same program has run before.
  bool fromScratch = false; ///< A project is configured and built anew, without shortcuts.
  bool crowded = false;     ///< Run beside more others than there are jobs.
  bool asBuilt = false;     ///< A project keeps the flags that it optimises with.

  /// As users and reports spell them.
  [[nodiscard]] Args flagsAsTyped() const;
};

/// The reverse: "as-built" may be among the flags.
BuildConfig configFromTyped(const Toolchain *toolchain, Args flags);

/// Gives one source the flags of another configuration than the build's.
void compileAs(Source &source, const BuildConfig &config);

struct KernelTrial : Trial {
  bool quickLink = true;
  std::string notRun{}; ///< Why there is no outcome, though it was built.
  /// In place of the outcome where the emulator crashed: what the program had done until then.
  std::shared_ptr<const Outcome> beforeEmulatorCrash{};
};

/// Not for a project, which has no plan.
Plan planKernel(Builder &builder, const Kernel &kernel, const BuildConfig &config, bool quickLink = true);

KernelTrial tryKernel(Session &session, const Kernel &kernel, const BuildConfig &config);

/// Only builds it, where that can be done alone. A step for each source comes first.
Trial buildKernel(Session &session, const Kernel &kernel, const BuildConfig &config, bool links = true);

/// Of one run, unless its configuration names another.
inline Seconds timeLimitFor(const Session &session, const Kernel &kernel) {
  const ExecutorSettings &settings = session.executor.settings();
  if (infoOf(kernel.language()).compilesWhileRunning) // it is compiled while it runs
    return settings.run.time + settings.build.time;
  return kernel.project ? settings.projectRunTime : settings.run.time;
}

/// All but the command.
RunStep runStepOf(const Kernel &kernel, const BuildConfig &config);
Args runEnvironment(const Kernel &kernel, const BuildConfig &config);

/// Lines for a shell that build the kernel into `program`, in the current folder, and run it.
Strings reproduction(const Kernel &kernel, const BuildConfig &config, const std::string &program,
                     bool quickLink = true);

/// What a person types to build and run a kernel that is no project.
struct Commands {
  std::vector<Args> build;
  std::string run; ///< A line for a shell.

  [[nodiscard]] Strings buildLines() const;
  [[nodiscard]] Strings lines() const { return buildLines() + Strings{run}; }
};

/// For a reduced program. They need nothing of wrongcode's, unless it still reads headers of the user's.
Commands standaloneCommands(const Kernel &kernel, const BuildConfig &config, const std::string &program);

BuildConfig withFlags(BuildConfig config, const Args &more);
BuildConfig withEnvironment(BuildConfig config, const std::string &variable);

/// With a file of lib/runtime linked in.
BuildConfig withRuntimeSource(BuildConfig config, const std::string &name);

/// Equal for configurations that differ in nothing but the compiler.
Digest keyAcrossCompilers(const Kernel &kernel, const BuildConfig &config);

} // namespace wrongcode
