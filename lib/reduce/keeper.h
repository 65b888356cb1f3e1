#pragma once

#include "reduce/promises.h"

#include <set>

namespace wrongcode {

/// Unwinds a pass whose draft has been taken back.
class WentBack : public std::exception {};
class OutOfTime : public std::exception {};

/// Holds the current draft, and the way back to the last one that kept every promise.
class Keeper {
public:
  using Clock = std::chrono::steady_clock;

  struct Listener {
    std::function<void()> onTrial;
    std::function<void(const Draft &)> onVerified;
    std::function<void()> onDoubt; ///< The drafts that were verified last may have to go.
  };

  /// `start` is taken on trust.
  Keeper(Promises &promises, Draft start, unsigned width, Listener listener);

  [[nodiscard]] const Draft &current() const { return history.back(); }
  [[nodiscard]] size_t trials() const { return tried; }

  /// Whether it passes the quick checks, and has not been current before. Safe to call from any number of
  /// threads. Throws OutOfTime. `alone`: no other is being tried, so there are cores to spare.
  bool allows(const Draft &draft, bool alone);

  /// Runs the costly checks from time to time, and throws WentBack if they take this or an earlier draft back.
  void accept(Draft draft);

  /// Accepts it if it is allowed.
  bool offer(Draft draft);

  /// Takes it on trust.
  void startAgainFrom(Draft draft);

  /// Runs the costly checks now. False if it had to go back.
  bool verify(Rigour rigour);

  /// Until `verify` is called, no costly check is run unasked.
  void postponeChecks() { postponed = true; }

  /// Early enough for the costly checks to end by then.
  void stopAt(std::optional<Clock::time_point> time) { deadline = time; }
  void requireTime() const;

  const unsigned width;

private:
  struct Schedule {
    Seconds cost;
    Clock::time_point last = Clock::now();

    [[nodiscard]] bool isDue(double workForEachCheck) const {
      return Clock::now() - last > cost * workForEachCheck;
    }
  };

  void verifyAt(Rigour rigour, Schedule &schedule);
  void goBack(size_t promise, size_t lastGood);

  Promises &promises;
  Listener listener;
  std::vector<Draft> history; ///< The first has passed the thorough checks.
  size_t verified = 0;        ///< The last that has passed the usual ones.
  std::mutex mutex;
  std::set<Digest> refused; ///< And those that have been current.
  std::atomic<size_t> tried = 0;
  size_t timesGoneBack = 0;
  bool postponed = false;
  std::optional<Clock::time_point> deadline;
  Schedule usual{Seconds(2)};
  Schedule thorough{Seconds(4)};
};

} // namespace wrongcode
