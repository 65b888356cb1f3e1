#include "reduce/keeper.h"

#include "search/boundary.h"
#include "support/interrupt.h"
#include "support/log.h"

namespace wrongcode {

Keeper::Keeper(Promises &promises, Draft start, unsigned width, Listener listener)
    : width(width), promises(promises), listener(std::move(listener)), history{std::move(start)},
      refused{current().key()} {}

void Keeper::requireTime() const {
  if (interrupted())
    throw Interrupted();
  if (deadline && Clock::now() + verifyingTook > *deadline)
    throw OutOfTime();
}

bool Keeper::allows(const Draft &draft) {
  const Digest key = draft.key();
  if (const std::scoped_lock lock(mutex); refused.contains(key))
    return false;
  requireTime();
  const bool holds = promises.holdQuickly(draft);
  ++tried;
  listener.onTrial();
  if (const std::scoped_lock lock(mutex); !holds)
    refused.insert(key);
  return holds;
}

void Keeper::accept(Draft draft) {
  constexpr double workForEachCheck = 5;
  refused.insert(draft.key());
  history.push_back(std::move(draft));
  if (Clock::now() - lastVerified > verifyingTook * workForEachCheck && !verify())
    throw WentBack();
}

bool Keeper::offer(Draft draft) {
  if (!allows(draft))
    return false;
  accept(std::move(draft));
  return true;
}

bool Keeper::verify() {
  bool keptAll = true;
  while (history.size() > 1) {
    const auto start = Clock::now();
    if (const auto broken = promises.firstBroken(current())) {
      goBack(*broken);
      keptAll = false;
      continue;
    }
    verifyingTook = Clock::now() - start;
    history.erase(history.begin(), history.end() - 1);
    listener.onVerified(current());
  }
  lastVerified = Clock::now();
  return keptAll;
}

void Keeper::goBack(size_t promise) {
  const auto test = [&](size_t i) {
    return i == 0 || (i + 1 < history.size() && promises.holds(promise, history[i])) ? Answer::Good : Answer::Bad;
  };
  const size_t firstBad = findBoundary(history.size() - 1, test, width).bad;
  logDetail(fmt::format("reduce: going back {}, for it is no longer true that {}",
                        counted(history.size() - firstBad, "step"), promises.claim(promise)));
  for (size_t i = firstBad + 1; i < history.size(); ++i)
    refused.erase(history[i].key());
  history.resize(firstBad);
  promises.askOfEveryDraft(promise);
}

} // namespace wrongcode
