#pragma once

#include "reduce/reduction.h"

namespace wrongcode {

/// All that a compiler's team asks about a reduced program.
struct Dossier {
  Divergence divergence; ///< Without a flag that means something else on another machine, if that can be.
  bool selfChecking = false;
  std::vector<Control> controls{};
  Bisection bisection{};
  std::vector<TextFile> sources{};
  std::vector<TextFile> preprocessed{};
  std::string versionOutput{}; ///< Of `-v`.
  std::string warnings{};      ///< Of `-Wall -Wextra`.
  bool survivesCautiousFlags = false;
  std::optional<Difference::Value> checkedValue{}; ///< Of a program that checks itself.
  std::string origin{};                            ///< What generated the program, if anything did.
};

/// What GCC's team asks a reporter to try, as far as the compiler has them.
Words cautiousFlags(const Toolchain &toolchain);

/// Bisects the result of a reduction, and asks its compiler the rest. Throws Interrupted.
Dossier compileDossier(Workbench &bench, const Reduction &reduction, BisectOptions options);

/// Who built the compiler that says this to `-v`; nothing if it does not name anyone but its own project.
std::optional<std::string> packagerOf(std::string_view versionOutput);

} // namespace wrongcode
