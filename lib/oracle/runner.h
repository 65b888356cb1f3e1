// The one way in which the oracle builds and runs a variant. Unit tests put a fake in its place.
#pragma once

#include "compare/results.h"

namespace wrongcode {

class VariantRunner {
public:
  VariantRunner() = default;
  VariantRunner(const VariantRunner &) = delete;
  VariantRunner &operator=(const VariantRunner &) = delete;
  virtual ~VariantRunner() = default;

  virtual CellResult run(const Kernel &kernel, const BuildConfig &config) = 0;

  /// Up to `runs` fresh runs, until one differs from `expected`.
  virtual Repetition runUntilDifferent(const Kernel &kernel, const BuildConfig &config,
                                       const std::shared_ptr<const Outcome> &expected, size_t runs) = 0;

  /// As the user's options have it.
  [[nodiscard]] virtual Seconds timeLimit(const Kernel &kernel) const = 0;
};

std::unique_ptr<VariantRunner> runnerIn(Session &session);

} // namespace wrongcode
