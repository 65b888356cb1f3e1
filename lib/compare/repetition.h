// Runs one build many times, for --repeat and --stress.
#pragma once

#include "kernel/trial.h"
#include "support/rates.h"

namespace wrongcode {

/// So many failures tell a rate to within a factor of about two.
constexpr size_t FailuresThatSettle = 10;

/// What many runs of one build showed.
struct Repetition {
  Tally tally;
  bool cutShort = false; ///< A run could not be made, so the tally has fewer than were asked for.

  // The rest is of the most telling failure.
  std::shared_ptr<const Outcome> failing{};
  std::shared_ptr<const Outcome> expected{};
  Args environment{}; ///< The thread count that it had, if that was varied.
  Tally alike{};      ///< The runs with that environment, and those of them that fail and end as it does.

  [[nodiscard]] bool isIntermittent() const { return failing && alike.failures < alike.runs; }
};

/// A reference's usual outcome under each environment. A result may rightly depend on the thread count.
struct UsualOutcomes {
  std::vector<Args> environments;
  std::vector<std::shared_ptr<const Outcome>> outcomes;
};

/// Runs a reference as often as its kernel asks, of which `first` was once. A run fails if it is not the usual one.
std::pair<Repetition, UsualOutcomes> repeatReference(Session &session, const Kernel &kernel,
                                                     const BuildConfig &config,
                                                     const std::shared_ptr<const Outcome> &first);

Repetition repeatCell(Session &session, const Kernel &kernel, const BuildConfig &config,
                      const std::shared_ptr<const Outcome> &first, const UsualOutcomes &usualOutcomes);

/// Up to `mostRuns` fresh runs, until `enough` of them have differed from `expected`.
Repetition countFailures(Session &session, const Kernel &kernel, const BuildConfig &config,
                         const std::shared_ptr<const Outcome> &expected, size_t mostRuns, size_t enough);

} // namespace wrongcode
