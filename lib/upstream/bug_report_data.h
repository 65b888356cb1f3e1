#pragma once

#include "reduce/reduction.h"

namespace wrongcode {

/// All that a compiler's team asks about a reduced program.
struct BugReportData {
  Divergence divergence; ///< Without a flag that means something else on another machine, if that can be.
  bool selfChecking = false;
  std::vector<Control> controls{};
  Bisection bisection{};
  std::vector<TextFile> sources{};
  std::vector<TextFile> preprocessed{};
  std::string versionOutput{}; ///< Of `-v`.
  std::string warnings{};      ///< Of `-Wall -Wextra`.
  Args warningFlags{};
  Args cautiousFlags{}; ///< What the compiler's team asks a reporter to try.
  bool survivesCautiousFlags = false;
  std::optional<Difference::DifferingValue> checkedValue{}; ///< Of a program that checks itself.
  std::string origin{};                                     ///< What generated the program, if anything did.
};

/// Bisects the result of a reduction, and asks its compiler the rest. Throws Interrupted.
BugReportData gatherBugReportData(Session &session, const Reduction &reduction, BisectOptions options);

/// Who built the compiler that says this to `-v`; nothing if it does not name anyone but its own project.
std::optional<std::string> packagerOf(std::string_view versionOutput);

} // namespace wrongcode
