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

} // namespace wrongcode
