#pragma once

#include "report/terminal/console.h"
#include "support/process.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

namespace wrongcode {

/// One line on standard error that is drawn over and over, and is gone when this is. Where that is no
/// terminal, each new activity gets a line of its own, and a long one another every 10 s. Safe to call from any number of threads.
class StatusLine {
public:
  explicit StatusLine(bool wanted) : wanted(wanted) {}
  StatusLine(const StatusLine &) = delete;
  StatusLine &operator=(const StatusLine &) = delete;
  ~StatusLine() { clear(); }

  void show(std::string_view activity, std::string_view state);

  /// Makes room for other output, until it is next drawn.
  void clear();

private:
  Console console{stderr};
  bool wanted;
  std::mutex mutex;
  std::string shownActivity;
  size_t drawnWidth = 0;
  Clock::time_point lastDrawn;
};

/// In a log, it only shows once the work has taken a moment. Until its first part is done, it shows the time taken.
class ProgressBar {
public:
  ProgressBar(std::string activity, bool wanted);

  /// From any thread.
  void update(size_t done, size_t total);
  void clear() { line.clear(); }

private:
  std::string activity;
  StatusLine line;
  bool isTerminal = Console(stderr).isTerminal();
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  std::atomic<bool> hasAdvanced = false; ///< Since the timer last woke.
  std::jthread timer;
};

} // namespace wrongcode
