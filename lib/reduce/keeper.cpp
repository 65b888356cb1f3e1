#include "reduce/keeper.h"

#include "search/boundary.h"
#include "support/interrupt.h"
#include "support/log.h"

#include <fmt/format.h>

namespace wrongcode {

Keeper::Keeper(Promises &promises, Draft start, unsigned width, Listener listener)
    : width(width), promises(promises), listener(std::move(listener)), history{std::move(start)},
      refused{current().key()} {}

void Keeper::requireTime() const {
  if (interrupted())
    throw Interrupted();
  if (deadline && Clock::now() + usual.cost + thorough.cost > *deadline)
    throw OutOfTime();
}

bool Keeper::allows(const Draft &draft, bool alone) {
  const Digest key = draft.key();
  if (const std::scoped_lock lock(mutex); refused.contains(key))
    return false;
  requireTime();
  if (alone)
    promises.buildAhead(draft);
  const bool holds = promises.holdQuickly(draft, current());
  ++tried;
  listener.onTrial();
  if (const std::scoped_lock lock(mutex); !holds)
    refused.insert(key);
  return holds;
}

void Keeper::startAgainFrom(Draft draft) {
  history = {std::move(draft)};
  verified = 0;
}

void Keeper::accept(Draft draft) {
  refused.insert(draft.key());
  history.push_back(std::move(draft));
  if (!postponed && usual.isDue(5) && !verify(thorough.isDue(30) ? Rigour::Thorough : Rigour::Usual))
    throw WentBack();
}

bool Keeper::offer(Draft draft) {
  if (!allows(draft, true))
    return false;
  accept(std::move(draft));
  return true;
}

bool Keeper::verify(Rigour rigour) {
  const size_t before = timesGoneBack;
  postponed = false;
  while (verified + 1 < history.size() || (rigour == Rigour::Thorough && verified > 0))
    if (verified + 1 < history.size())
      verifyAt(Rigour::Usual, usual);
    else
      verifyAt(Rigour::Thorough, thorough);
  return timesGoneBack == before;
}

void Keeper::verifyAt(Rigour rigour, Schedule &schedule) {
  const auto start = Clock::now();
  if (const auto broken = promises.firstBroken(current(), rigour)) {
    goBack(*broken, rigour == Rigour::Usual ? verified : 0);
    return;
  }
  if (rigour == Rigour::Thorough)
    history.erase(history.begin(), history.end() - 1);
  else
    listener.onVerified(current());
  verified = history.size() - 1;
  schedule = {Clock::now() - start};
}

void Keeper::goBack(size_t promise, size_t lastGood) {
  const auto test = [&](size_t step) {
    const size_t i = lastGood + step;
    return step == 0 || (i + 1 < history.size() && promises.holds(promise, history[i])) ? Answer::Good
                                                                                        : Answer::Bad;
  };
  const size_t firstBad = lastGood + findBoundary(history.size() - 1 - lastGood, test, width).bad;
  logDetail(fmt::format("reduce: going back {}, for it is no longer true that {}",
                        counted(history.size() - firstBad, "step"), promises.claim(promise)));
  for (size_t i = firstBad + 1; i < history.size(); ++i)
    refused.erase(history[i].key());
  history.resize(firstBad);
  promises.askMoreOften(promise);
  ++timesGoneBack;
  if (firstBad <= verified) {
    verified = 0;
    listener.onDoubt();
    listener.onVerified(history[0]);
  }
}

} // namespace wrongcode
