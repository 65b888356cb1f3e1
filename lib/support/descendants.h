// Tracks and ends the processes that a child starts.
#pragma once

#include "support/process.h"

#include <functional>

namespace wrongcode {

/// How often the processes of this machine are counted, for memory limits and strays.
constexpr Seconds CensusInterval{0.05};

/// A child that we started. Any other child of this process is a stray, left behind by one of these.
class Child {
public:
  /// `start` returns the pid, or -1.
  explicit Child(const std::function<int()> &start);
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;
  ~Child() { killAndReap(); }

  [[nodiscard]] int pid() const { return id; }

  /// Of the child and its descendants, at the last census. Memory is watched rather than capped with
  /// RLIMIT_AS, under which sanitizers cannot start and a kernel would just see malloc fail.
  [[nodiscard]] uint64_t residentBytes() const;

  /// Kills the child's process group, and returns the child's wait status.
  int killAndReap();

private:
  int id;
};

/// Kills what left its process group (a daemon, say) and outlived the command that started it.
void killStrays();

} // namespace wrongcode
