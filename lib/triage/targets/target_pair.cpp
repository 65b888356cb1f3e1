#include "triage/targets/target_pair.h"

namespace wrongcode {
namespace {

using OutputPlace = std::pair<std::string, std::string>;

std::optional<OutputPlace> firstDifference(const CheckContext &program, const Outcome &one,
                                           const Outcome &other) {
  const auto difference = compareOutcomes(one, other, program.kernel.options);
  if (!difference)
    return std::nullopt;
  return OutputPlace(difference->output, difference->first.empty() ? "" : difference->first[0].position);
}

} // namespace

bool TargetPair::changesThatPlace(const std::shared_ptr<const Outcome> &outcome) const {
  return outcome && (outcome->ending == own.outcome->ending || outcome->ending == other.outcome->ending) &&
         firstDifference(own, *own.outcome, *outcome) == firstDifference(own, *own.outcome, *other.outcome);
}

bool TargetPair::actsAsOther(const std::shared_ptr<const Outcome> &outcome) const {
  return changesThatPlace(outcome) &&
         firstDifference(own, *outcome, *other.outcome) != firstDifference(own, *own.outcome, *other.outcome);
}

bool TargetPair::isSettledBy(const std::shared_ptr<const Outcome> &ofOwn,
                             const std::shared_ptr<const Outcome> &ofOther) const {
  const auto keepsOrChanges = [](const TargetPair &pair, const std::shared_ptr<const Outcome> &outcome) {
    return pair.own.same(pair.own.outcome, outcome) || pair.changesThatPlace(outcome);
  };
  return own.same(ofOwn, ofOther) ||
         (keepsOrChanges(*this, ofOwn) && keepsOrChanges(reversed(), ofOther) &&
          firstDifference(own, *ofOwn, *ofOther) != firstDifference(own, *own.outcome, *other.outcome));
}

} // namespace wrongcode
