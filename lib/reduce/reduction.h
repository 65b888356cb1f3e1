#pragma once

#include "reduce/interestingness.h"

namespace wrongcode {

struct ReduceOptions {
  fs::path output;
  Deadline deadline{};
  bool selfChecking = false;
  std::vector<fs::path> startFrom{}; ///< An earlier result. Throws if it does not keep the fault.
  std::function<void(std::string_view activity, std::string_view state)> progress{};
  std::function<void(const std::vector<fs::path> &files)> saved{}; ///< Called with each better result.
};

struct Reduction {
  std::optional<TriageResult> triage; ///< Of the original.
  std::vector<fs::path> files;        ///< Empty if Ctrl-C came before any was written.
  Divergence divergence;              ///< Of those files.
  bool selfChecking = false;
  std::optional<Difference::DifferingValue>
      checkedValue;              ///< What it printed, before it came to check that instead.
  std::vector<Control> controls; ///< Those that the result passes.
  size_t tokensBefore = 0;       ///< With the user's headers.
  size_t tokensAfter = 0;
  size_t trials = 0;
  Seconds took{};
  Strings notes;
  bool finished = false; ///< No pass finds any more.
  bool complete = true;  ///< False after Ctrl-C.
};

/// Keeps the best result so far in `options.output`. After Ctrl-C it returns what it has.
/// Throws if the divergence does not repeat.
Reduction reduce(Session &session, const Divergence &divergence, const ReduceOptions &options);

} // namespace wrongcode
