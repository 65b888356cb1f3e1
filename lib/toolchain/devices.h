// The toolchains for GPUs.
#pragma once

#include "toolchain/toolchain.h"

namespace wrongcode {

constexpr std::string_view DeviceTarget = "cuda";

/// What is compiled for where there is no GPU to ask.
constexpr std::string_view UsualArchitecture = "sm_90";

struct Gpu {
  std::string architecture{}; ///< "sm_90"
  std::string name{};
  std::string problem{}; ///< Why nothing can run on one.
};

/// All that differs between the toolchains for GPUs.
struct DeviceFamily {
  Family family;
  Language language;
  Strings programs; ///< Where its driver is looked for.
  std::string howToGet;
  std::vector<Args> usualFlags;
  /// Those of one more cell, which needs no GPU and only looks for a witness. Empty if there is none.
  Args witnessFlags;
  bool referenceNeedsGpu;

  /// Fills in the version and the fingerprint of the toolchain's driver, or else `missing`.
  void (*identify)(Executor &, Toolchain &);
  /// The message if it does not accept the flags; empty otherwise.
  std::string (*rejection)(Executor &, const Toolchain &, const Args &flags);
  Args (*referenceFlags)(const Args &flags);
  Args (*withoutContraction)(const Args &flags);
  /// Tries whether code for the architectures that the flags name, if any, runs under the runner.
  Gpu (*probe)(Executor &, const Toolchain &, const Args &runner, const Args &architectureFlags);
};

const std::vector<const DeviceFamily *> &deviceFamilies();

/// Null for what runs on a CPU.
const DeviceFamily *deviceFamilyOf(Family family);
const DeviceFamily *deviceFamilyOf(Language language);
const DeviceFamily *deviceFamilyOfDriver(const fs::path &driver);

bool namesArchitecture(const Flag &flag);

/// Reads a probe's "gpu sm_90 NAME" or "no-gpu REASON".
Gpu gpuSeenIn(const Trial &trial);

/// Beside the toolchain's driver, or else on the PATH.
std::optional<fs::path> findComputeSanitizer(const Toolchain &toolchain);
constexpr std::string_view HowToGetComputeSanitizer =
    "it comes with the CUDA toolkit, and with conda-forge's cuda-sanitizer-api";

} // namespace wrongcode
