#include "triage/experiments/floating_point/sensitivity.h"

#include "kernel/tests/results.h"
#include "localize/outline.h"
#include "triage/experiments/floating_point/value_distances.h"

#include <cmath>
#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr double FewUlps = 64;
// How many times further than a disturbed run a value may be off.
constexpr double WideSlack = 1000;
constexpr double CloseSlack = 16;

std::string comparedText(const Outcome &outcome, KernelOptions options) {
  append(options.ignored, progressPatternsOf(outcome.tests));
  std::string text = options.compareStatusOnly ? "" : withoutIgnored(outcome.out.read(), options);
  for (const std::optional<Text> &file : outcome.files)
    text += "\n" + withoutIgnored(file.value_or(Text()).read(), options);
  return text;
}

/// How well each differing value is accounted for by the runs so far.
class ValueFits {
public:
  explicit ValueFits(const ValueDistances &actual) {
    values.reserve(actual.differing.size());
    for (const auto &[position, distance] : actual.differing)
      values.push_back({position, distance, Fit::None});
  }

  void add(const ValueDistances &moved) {
    for (Value &value : values)
      if (const auto reach = moved.at(value.position); reach && value.distance <= WideSlack * *reach)
        value.fit = std::max(value.fit, std::isfinite(*reach) && value.distance <= CloseSlack * *reach
                                            ? Fit::Closely
                                            : Fit::Everywhere);
  }

  /// Among many values, disturbances cancel out in a few. Those pass if they are no further off than the rest.
  [[nodiscard]] bool reach(Fit level) const {
    constexpr size_t oneIn = 20;
    size_t missed = 0;
    double furthestMissed = 0;
    double furthestReached = 0;
    for (const Value &value : values) {
      double &furthest = value.fit >= level ? furthestReached : furthestMissed;
      furthest = std::max(furthest, value.distance);
      missed += value.fit >= level ? 0 : 1;
    }
    return missed == 0 || (missed * oneIn <= values.size() && std::isfinite(furthestMissed) &&
                           furthestMissed <= 2 * furthestReached);
  }

private:
  struct Value {
    ValueDistances::Position position;
    double distance = 0;
    Fit fit = Fit::None;
  };

  std::vector<Value> values;
};

/// Nothing where the outputs cannot be matched value by value.
std::optional<ValueFits> valueFitsOf(const Outcome &expected, const Outcome &outcome,
                                     const Difference &difference, const KernelOptions &options) {
  if (difference.inEnding || difference.inStandardError || !difference.tests.empty())
    return std::nullopt;
  const std::string text = comparedText(expected, options);
  if (contains(text, '\0'))
    return std::nullopt;
  const ValueDistances distances(text, comparedText(outcome, options), options.tolerance);
  return distances.haveSameLineCount && !distances.differing.empty() ? std::optional(ValueFits(distances))
                                                                     : std::nullopt;
}

Fit fitOfWholeOutput(Disturbance::Effect effect, const Difference &actual, const Difference &moved,
                     bool endsAlike) {
  const bool farEnough = !moved.ulps || (actual.ulps && *actual.ulps <= WideSlack * *moved.ulps);
  const bool failsAlike =
      std::ranges::all_of(actual.tests, [&](const TestId &test) { return contains(moved.tests, test); });
  if (actual.inEnding ? endsAlike || effect == Disturbance::Poisons : farEnough)
    return failsAlike ? Fit::Everywhere : Fit::Somewhere;
  return effect != Disturbance::Rounds || (actual.inEnding && moved.inEnding) ? Fit::Somewhere : Fit::None;
}

} // namespace

BuildConfig Sensitivity::configOf(const Disturbance &disturbance) const {
  BuildConfig config = context.monitored().disturbed(disturbance.name);
  // A loop may no longer converge.
  config.timeout = timeLimitFor(program.session, program.kernel) + 2 * context.monitored().outcome->took;
  return config;
}

Fit Sensitivity::fit(const Disturbances &disturbances, const Outcome &outcome) const {
  const KernelOptions &options = program.kernel.options;
  const auto actual = compareOutcomes(*program.outcome, outcome, options);
  const bool rounds = std::ranges::count(disturbances, Disturbance::Rounds, &Disturbance::effect) > 0;
  if (!actual || (rounds && actual->ulps && *actual->ulps <= FewUlps))
    return Fit::Closely;
  KernelOptions exact = options;
  exact.tolerance = {};
  const Outcome &undisturbed = *context.monitored().outcome;
  std::optional<ValueFits> values = valueFitsOf(*program.outcome, outcome, *actual, options);
  const std::string text = values ? comparedText(undisturbed, options) : "";
  const Fit highest = values && actual->onlyFloatingPoint ? Fit::Closely : Fit::Everywhere;
  Fit best = Fit::None;
  for (const Disturbance &disturbance : disturbances) {
    const auto run = program.outcomeOf(configOf(disturbance));
    const auto moved = run ? compareOutcomes(undisturbed, *run, exact) : std::nullopt;
    if (!moved)
      continue;
    const Fit whole = fitOfWholeOutput(disturbance.effect, *actual, *moved, run->ending == outcome.ending);
    best = std::max(best, values ? std::min(whole, Fit::Somewhere) : whole);
    if (values) {
      values->add(ValueDistances(text, comparedText(*run, options), {}));
      for (const Fit level : {Fit::Everywhere, highest})
        best = values->reach(level) ? std::max(best, level) : best;
    }
    if (best == highest)
      break;
  }
  return best;
}

Fit Sensitivity::measuredFit(Disturbances disturbances) const {
  for (Disturbance &disturbance : disturbances)
    disturbance.effect = Disturbance::Replaces;
  return fit(disturbances);
}

std::optional<BuildConfig> Sensitivity::reproducing(const Disturbances &disturbances) const {
  for (const Disturbance &disturbance : disturbances)
    if (const auto run = program.outcomeOf(configOf(disturbance));
        program.same(context.outcome, run) && program.differ(context.monitored().outcome, run))
      return context.monitored().disturbed(disturbance.name);
  return std::nullopt;
}

const Remark &Sensitivity::likeliestUse(const Strings &ids, const Disturbances &disturbances) const {
  constexpr size_t mostTried = 6;
  std::vector<const Remark *> uses;
  for (const Remark &remark : context.monitored().remarks)
    if (remark.location && contains(ids, remark.id))
      uses.push_back(&remark);
  if (uses.size() < 2)
    return *context.monitored().findAny(ids);
  // The remarks of the guilty function come first.
  Outlines outlines(program.kernel, std::bind_front(&CheckContext::askHelper, &program));
  const Definition *first = outlines.around(*uses[0]->location);
  std::ranges::stable_sort(uses, {}, [&](const Remark *use) {
    return std::pair(first != nullptr && !first->holds(*use->location),
                     std::ranges::find(ids, use->id) - ids.begin());
  });
  std::set<size_t> lines;
  std::erase_if(uses, [&](const Remark *use) { return !lines.insert(use->location->line).second; });
  uses.resize(std::min(uses.size(), mostTried));
  const Remark *best = uses[0];
  Fit bestFit = Fit::None;
  for (size_t i = 0; uses.size() > 1 && i < uses.size() && bestFit < Fit::Everywhere; ++i) {
    Disturbances atLine;
    for (size_t k = 0; k < std::min<size_t>(disturbances.size(), 2); ++k)
      atLine.push_back({fmt::format("{}:{}", disturbances[k].name, uses[i]->location->line)});
    if (const Fit found = measuredFit(atLine); found > bestFit)
      std::tie(best, bestFit) = std::pair(uses[i], found);
  }
  return *best;
}

} // namespace wrongcode
