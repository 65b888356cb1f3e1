// A build whose lines can act as they would on another target. lib/runtime/target_choices.c says how.
#pragma once

#include "triage/check_context.h"

namespace wrongcode {

/// A line at which the run computed what some other target would not.
struct ChoiceSite {
  std::string id;
  FaultKind kind;
  Location location;
  std::optional<std::string> constant{};
  std::string othersConstant{};
};

struct ChoosingBuild {
  BuildConfig config;
  std::vector<ChoiceSite> sites{}; ///< In the order in which they were first reached.
  bool isFaithful = false;         ///< Left to itself, it gives its target's result.
  bool hasRun = false;

  [[nodiscard]] BuildConfig choosing(const std::vector<ChoiceSite> &chosen) const;
  /// Those that are no constants.
  [[nodiscard]] std::vector<ChoiceSite> sitesOf(FaultKind kind) const;
};

/// For the program's own target or for the host. It has no sites if it cannot be made.
ChoosingBuild choosingBuildOf(const CheckContext &program, const std::string &target);

} // namespace wrongcode
