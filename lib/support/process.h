#pragma once

#include "support/files.h"

#include <chrono>

namespace wrongcode {

using Seconds = std::chrono::duration<double>;
using Clock = std::chrono::steady_clock;
using Deadline = std::optional<Clock::time_point>;

inline Deadline deadlineAfter(std::chrono::steady_clock::time_point start, std::optional<Seconds> time) {
  return time ? Deadline(start + std::chrono::duration_cast<std::chrono::milliseconds>(*time)) : std::nullopt;
}

/// How a process ended.
struct Ending {
  enum class Kind : uint8_t { Exited, Signaled, TimeLimit, OutputLimit, MemoryLimit, NotStarted };
  Kind kind = Kind::Exited;
  int code = 0; ///< The exit status, the signal, or for NotStarted the errno.

  [[nodiscard]] bool succeeded() const { return kind == Kind::Exited && code == 0; }
  [[nodiscard]] bool hitLimit() const {
    return kind == Kind::TimeLimit || kind == Kind::OutputLimit || kind == Kind::MemoryLimit;
  }
  bool operator==(const Ending &) const = default;
};

/// "status 3", "signal SIGSEGV", "time-out", "output limit", "memory limit".
std::string toString(const Ending &ending);
/// The reverse, in any letter case.
std::optional<Ending> parseEnding(std::string_view text);

struct Limits {
  Seconds time{10};
  uint64_t memory = 4 * GiB;  ///< Resident, summed over the process and its descendants.
  uint64_t output = 16 * MiB; ///< For standard output and standard error, each.
};

struct Command {
  Args arguments;   ///< The first is a path, absolute or relative to `folder`.
  Args environment; ///< NAME=VALUE, on top of ours; later ones win.
  fs::path folder = ".";
  fs::path input = "/dev/null";
};

struct ProcessResult {
  Ending ending;
  std::string out;
  std::string err;
  Seconds took{};
};

/// Runs a command in a process group of its own, and leaves none of its descendants alive.
/// Throws Interrupted on Ctrl-C.
ProcessResult runProcess(const Command &command, const Limits &limits);

/// Replaces this process. The first word is a path.
[[noreturn]] void become(Args command);

} // namespace wrongcode
