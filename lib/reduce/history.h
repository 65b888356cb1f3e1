// The candidates that a reduction has accepted, and the way back.
#pragma once

#include "reduce/interestingness.h"

#include <set>

namespace wrongcode {

/// Unwinds a pass whose candidate has been taken back.
class RolledBack : public std::exception {};
class OutOfTime : public std::exception {};

/// Holds the current candidate, and the way back to the last one that kept every condition.
class ReductionHistory {
public:
  struct Listener {
    std::function<void()> onTrial;
    std::function<void(const Candidate &)> onVerified;
    std::function<void()> onRollback; ///< The candidates that were verified last may have to go.
  };

  /// `start` is taken on trust.
  ReductionHistory(InterestingnessTest &interestingness, Candidate start, unsigned width, Listener listener);

  [[nodiscard]] const Candidate &current() const { return candidates.back(); }
  [[nodiscard]] size_t trials() const { return tried; }

  /// Whether it passes the quick checks, and has not been current before. Safe to call from any number of
  /// threads. Throws OutOfTime. `alone`: no other is being tried, so there are cores to spare.
  bool allows(const Candidate &candidate, bool alone);

  /// Runs the costly checks from time to time, and throws WentBack if they take this or an earlier candidate back.
  void accept(Candidate candidate);

  /// Accepts it if it is allowed.
  bool offer(Candidate candidate);

  /// Takes it on trust.
  void startAgainFrom(Candidate candidate);

  /// Runs the costly checks now. False if it had to go back.
  bool verify(CheckLevel level);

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

  void verifyAt(CheckLevel level, Schedule &schedule);
  void rollBack(size_t condition, size_t lastGood);

  InterestingnessTest &interestingness;
  Listener listener;
  std::vector<Candidate> candidates; ///< The first has passed the thorough checks.
  size_t verified = 0;               ///< The last that has passed the usual ones.
  std::mutex mutex;
  std::set<Digest> refused; ///< And those that have been current.
  std::atomic<size_t> tried = 0;
  size_t rollbacks = 0;
  bool postponed = false;
  std::optional<Clock::time_point> deadline;
  Schedule usual{Seconds(2)};
  Schedule thorough{Seconds(4)};
};

} // namespace wrongcode
