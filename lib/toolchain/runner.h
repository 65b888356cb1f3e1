// How a program is started: directly, under QEMU, or under the user's runner.
#pragma once

#include "toolchain/builder.h"

namespace wrongcode {

/// One way to run a program.
struct Runner {
  Args command;                  ///< Goes before the program. Empty: run it directly.
  std::optional<int> vectorBits; ///< The length of scalable vectors, where the cell enables them.
  bool inherited = false;        ///< It also holds for every program that the first one starts.
  std::string missing{};         ///< If not empty, the program is only built, and this says why.
};

/// What a small program saw when it ran under a runner.
struct CpuFacts {
  std::string problem; ///< Why nothing can be built or run this way, and what to do.
  struct Feature {
    std::string name;
    std::string macro; ///< Defined by a compiler that may use the feature.
    bool present;
  };
  std::vector<Feature> features;
  std::optional<int> vectorBits;
};

/// The names of the features that the probe knows, on any target.
const Strings &knownFeatures();

/// Whether the flags enable SVE or RVV.
bool hasScalableVectors(const FlagFacts &facts);

/// The one vector length that the flags compile for, if they fix it.
std::optional<int> fixedVectorBits(const FlagFacts &facts);

/// Throws unless some target has such vectors.
int parseVectorBits(std::string_view text);

/// Chooses runners, and finds out by trying whether a cell can run under one.
class Runners {
public:
  Runners(Executor &executor, Builder &builder) : executor(executor), builder(builder) {}

  /// `custom` is the user's runner; "{bits}" and "{bytes}" in it stand for the vector length.
  Runner choose(const Toolchain &toolchain, const Args &custom, std::optional<int> vectorBits);

  const CpuFacts &cpu(const Toolchain &toolchain, const Args &runner);

  /// Why code built with these flags cannot run this way, and what to do. Empty if it can.
  std::string obstacle(const Toolchain &toolchain, const FlagFacts &facts, const Runner &runner,
                       const Strings &requiredFeatures);

  bool lacksAny(const Toolchain &toolchain, const Runner &runner, const Strings &features);

private:
  CpuFacts probe(const Toolchain &toolchain, const Args &runner);

  Executor &executor;
  Builder &builder;
  OnceMap<CpuFacts> cpus;
  OnceMap<std::string> emulators;
};

} // namespace wrongcode
