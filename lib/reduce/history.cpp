#include "reduce/history.h"

#include "search/boundary.h"
#include "support/interrupt.h"
#include "support/log.h"

#include <fmt/format.h>

namespace wrongcode {

ReductionHistory::ReductionHistory(InterestingnessTest &interestingness, Candidate start, unsigned width,
                                   Listener listener)
    : width(width), interestingness(interestingness), listener(std::move(listener)),
      candidates{std::move(start)}, refused{current().key()} {}

void ReductionHistory::requireTime() const {
  if (interrupted())
    throw Interrupted();
  if (deadline && Clock::now() + usual.cost + thorough.cost > *deadline)
    throw OutOfTime();
}

bool ReductionHistory::allows(const Candidate &candidate, bool alone) {
  const Digest key = candidate.key();
  if (const std::scoped_lock lock(mutex); refused.contains(key))
    return false;
  requireTime();
  if (alone)
    interestingness.buildAhead(candidate);
  const bool holds = interestingness.holdQuickly(candidate, current());
  ++tried;
  listener.onTrial();
  if (const std::scoped_lock lock(mutex); !holds)
    refused.insert(key);
  return holds;
}

void ReductionHistory::startAgainFrom(Candidate candidate) {
  candidates = {std::move(candidate)};
  verified = 0;
}

void ReductionHistory::accept(Candidate candidate) {
  refused.insert(candidate.key());
  candidates.push_back(std::move(candidate));
  if (!postponed && usual.isDue(5) && !verify(thorough.isDue(30) ? CheckLevel::Thorough : CheckLevel::Usual))
    throw RolledBack();
}

bool ReductionHistory::offer(Candidate candidate) {
  if (!allows(candidate, true))
    return false;
  accept(std::move(candidate));
  return true;
}

bool ReductionHistory::verify(CheckLevel level) {
  const size_t before = rollbacks;
  postponed = false;
  while (verified + 1 < candidates.size() || (level == CheckLevel::Thorough && verified > 0))
    if (verified + 1 < candidates.size())
      verifyAt(CheckLevel::Usual, usual);
    else
      verifyAt(CheckLevel::Thorough, thorough);
  return rollbacks == before;
}

void ReductionHistory::verifyAt(CheckLevel level, Schedule &schedule) {
  const auto start = Clock::now();
  if (const auto broken = interestingness.firstBroken(current(), level)) {
    rollBack(*broken, level == CheckLevel::Usual ? verified : 0);
    return;
  }
  if (level == CheckLevel::Thorough)
    candidates.erase(candidates.begin(), candidates.end() - 1);
  else
    listener.onVerified(current());
  verified = candidates.size() - 1;
  schedule = {Clock::now() - start};
}

void ReductionHistory::rollBack(size_t condition, size_t lastGood) {
  const auto test = [&](size_t step) {
    const size_t i = lastGood + step;
    return step == 0 || (i + 1 < candidates.size() && interestingness.holds(condition, candidates[i]))
               ? Answer::Good
               : Answer::Bad;
  };
  const size_t firstBad = lastGood + findBoundary(candidates.size() - 1 - lastGood, test, width).bad;
  logDetail(fmt::format("reduce: going back {}, for it is no longer true that {}",
                        counted(candidates.size() - firstBad, "step"), interestingness.claim(condition)));
  for (size_t i = firstBad + 1; i < candidates.size(); ++i)
    refused.erase(candidates[i].key());
  candidates.resize(firstBad);
  interestingness.askMoreOften(condition);
  ++rollbacks;
  if (firstBad <= verified) {
    verified = 0;
    listener.onRollback();
    listener.onVerified(candidates[0]);
  }
}

} // namespace wrongcode
