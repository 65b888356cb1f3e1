#pragma once

#include "report/console.h"

#include <chrono>
#include <mutex>

namespace wrongcode {

/// One line on standard error, if that is a terminal; gone when this is.
class ProgressBar {
public:
  ProgressBar(std::string activity, bool wanted);
  ProgressBar(const ProgressBar &) = delete;
  ProgressBar &operator=(const ProgressBar &) = delete;
  ~ProgressBar();

  /// From any thread.
  void update(size_t done, size_t total);

private:
  using Clock = std::chrono::steady_clock;

  void draw(const std::string &text);

  std::string activity;
  Console console{stderr};
  bool shown;
  std::mutex mutex;
  size_t drawnWidth = 0;
  Clock::time_point start = Clock::now();
  Clock::time_point lastDrawn = start;
};

} // namespace wrongcode
