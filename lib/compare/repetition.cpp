#include "compare/repetition.h"

#include "compare/difference.h"
#include "support/parallel.h"
#include "toolchain/openmp.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

using SharedOutcome = std::shared_ptr<const Outcome>;

struct OutcomeCount {
  SharedOutcome outcome;
  size_t runs = 0;
};

/// The runs under one environment, by what they did.
struct Sample {
  size_t runs = 0;
  std::vector<OutcomeCount> kinds;

  void add(const SharedOutcome &outcome, const KernelOptions &options) {
    constexpr size_t mostKinds = 32; // a program that prints the time has as many as it has runs
    ++runs;
    const auto same = [&](const OutcomeCount &kind) {
      return !compareOutcomes(*kind.outcome, *outcome, options);
    };
    const auto endsAlike = [&](const OutcomeCount &kind) { return kind.outcome->ending == outcome->ending; };
    if (const auto kind = std::ranges::find_if(kinds, same); kind != kinds.end())
      ++kind->runs;
    else if (kinds.size() < mostKinds || std::ranges::none_of(kinds, endsAlike))
      kinds.push_back({outcome, 1});
  }
};

std::vector<Args> environmentsFor(const Kernel &kernel, const BuildConfig &config) {
  std::vector<Args> environments(1);
  if (kernel.options.stress && (kernel.project || asksForOpenMp(config.flags)) &&
      !hasFlagStarting(kernel.options.environment, "OMP_NUM_THREADS="))
    for (const int threads : {2, 3, 4, 8})
      environments.push_back({fmt::format("OMP_NUM_THREADS={}", threads)});
  return environments;
}

/// The commonest among the runs that end properly, under this environment or else under any.
SharedOutcome usualOutcome(const std::vector<Sample> &samples, size_t index, const KernelOptions &options) {
  const OutcomeCount *usual = nullptr;
  std::tuple<bool, bool, size_t> highest;
  for (size_t i = 0; i < samples.size(); ++i)
    for (const OutcomeCount &kind : samples[i].kinds)
      if (const std::tuple rank(options.isProper(kind.outcome->ending), i == index, kind.runs);
          rank > highest)
        std::tie(usual, highest) = std::pair(&kind, rank);
  return usual->outcome;
}

Repetition summaryOf(const std::vector<Sample> &samples, const UsualOutcomes &usualOutcomes,
                     const KernelOptions &options) {
  Repetition repetition;
  std::pair<bool, size_t> highest;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Outcome &expected = *usualOutcomes.outcomes[i];
    std::vector<OutcomeCount> failing = samples[i].kinds;
    size_t passes = 0;
    std::erase_if(failing, [&](const OutcomeCount &kind) {
      const bool passed = !compareOutcomes(expected, *kind.outcome, options);
      passes += passed ? kind.runs : 0;
      return passed;
    });
    repetition.tally.runs += samples[i].runs;
    repetition.tally.failures += samples[i].runs - passes;
    for (const OutcomeCount &kind : failing) {
      size_t alike = samples[i].runs - passes;
      for (const OutcomeCount &other : failing)
        alike -= other.outcome->ending == kind.outcome->ending ? 0 : other.runs;
      if (const std::pair rank(kind.outcome->ending != expected.ending, alike); rank > highest) {
        highest = rank;
        repetition = {repetition.tally,
                      false,
                      kind.outcome,
                      usualOutcomes.outcomes[i],
                      usualOutcomes.environments[i],
                      {samples[i].runs, alike}};
      }
    }
  }
  return repetition;
}

class Sampler {
public:
  /// Where `usualOutcomes` has no outcomes, they are learnt from the runs.
  Sampler(Session &session, const Kernel &kernel, BuildConfig config, UsualOutcomes usualOutcomes)
      : usualOutcomes(std::move(usualOutcomes)), session(session), kernel(kernel), config(std::move(config)),
        samples(this->usualOutcomes.environments.size()), learns(this->usualOutcomes.outcomes.empty()) {}

  Repetition go(const SharedOutcome &first, size_t mostRuns, size_t enough) {
    const bool stress = kernel.options.stress;
    config.fresh = true;
    config.crowded = stress;
    const Seconds took = first ? first->took : usualOutcomes.outcomes[0]->took;
    config.timeout = std::max(config.timeout.value_or(timeLimitFor(session, kernel)), 2 * took) *
                     (stress ? CrowdForEachJob : 1);
    const size_t made = first ? 1 : 0;
    if (first)
      record(0, first, enough);
    constexpr unsigned mostCopies = 24;
    const unsigned copies = session.executor.settings().jobs * (stress ? CrowdForEachJob : 1);
    parallelFor(mostRuns - made, std::min(copies, mostCopies), [&](size_t turn) {
      if (done)
        return;
      const size_t index = (turn + made) % samples.size();
      BuildConfig varied = config;
      append(varied.environment, usualOutcomes.environments[index]);
      record(index, tryKernel(session, kernel, varied).outcome, enough);
    });
    return summary;
  }

  UsualOutcomes usualOutcomes;

private:
  void record(size_t index, const SharedOutcome &outcome, size_t enough) {
    const std::scoped_lock lock(mutex);
    if (!outcome || outcome->ending.kind == Ending::Kind::NotStarted) {
      done = summary.cutShort = true;
      return;
    }
    samples[index].add(outcome, kernel.options);
    usualOutcomes.outcomes.resize(samples.size());
    for (size_t i = 0; i < samples.size() && learns; ++i)
      usualOutcomes.outcomes[i] = usualOutcome(samples, i, kernel.options);
    const bool cutShort = summary.cutShort;
    summary = summaryOf(samples, usualOutcomes, kernel.options);
    summary.cutShort = cutShort;
    // A kernel that has only hung so far would take hours to do so 600 times.
    const bool hangs =
        learns && summary.tally.runs >= FailuresThatSettle && usualOutcomes.outcomes[0]->ending.hitLimit();
    done = done || summary.tally.failures >= enough || hangs;
  }

  Session &session;
  const Kernel &kernel;
  BuildConfig config;
  std::vector<Sample> samples;
  bool learns;
  std::mutex mutex;
  std::atomic<bool> done = false;
  Repetition summary;
};

size_t enoughFailuresFor(const Kernel &kernel) {
  return kernel.options.stress ? FailuresThatSettle : SIZE_MAX;
}

} // namespace

std::pair<Repetition, UsualOutcomes> repeatReference(Session &session, const Kernel &kernel,
                                                     const BuildConfig &config, const SharedOutcome &first) {
  Sampler sampler(session, kernel, config, {environmentsFor(kernel, config), {}});
  const Repetition repetition = sampler.go(first, kernel.options.runs(), enoughFailuresFor(kernel));
  return {repetition, sampler.usualOutcomes};
}

Repetition repeatCell(Session &session, const Kernel &kernel, const BuildConfig &config,
                      const SharedOutcome &first, const UsualOutcomes &usualOutcomes) {
  return Sampler(session, kernel, config, usualOutcomes)
      .go(first, kernel.options.runs(), enoughFailuresFor(kernel));
}

Repetition countFailures(Session &session, const Kernel &kernel, const BuildConfig &config,
                         const SharedOutcome &expected, size_t mostRuns, size_t enough) {
  return Sampler(session, kernel, config, {{Strings()}, {expected}}).go(nullptr, mostRuns, enough);
}

} // namespace wrongcode
