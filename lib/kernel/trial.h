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
  bool fresh = false; ///< Run even if the same program has run before.
};

struct KernelTrial : Trial {
  bool quickLink = true;
};

Plan planKernel(Builder &builder, const Kernel &kernel, const Setup &setup, bool quickLink = true);

KernelTrial tryKernel(Workbench &bench, const Kernel &kernel, const Setup &setup);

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
