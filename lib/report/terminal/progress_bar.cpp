#include "report/terminal/progress_bar.h"

#include "support/log.h"

#include <condition_variable>
#include <fmt/format.h>

namespace wrongcode {

void StatusLine::clear() {
  const std::scoped_lock lock(mutex);
  if (const size_t width = std::exchange(drawnWidth, 0); width > 0)
    std::fputs(("\r" + padded("", width) + "\r").c_str(), stderr);
}

void StatusLine::show(std::string_view activity, std::string_view state) {
  using namespace std::chrono_literals;
  const std::scoped_lock lock(mutex);
  const bool redraws = console.isTerminal() && !verbose();
  if (!wanted || (activity == shownActivity && Clock::now() - lastDrawn < (redraws ? 100ms : 10s)))
    return;
  shownActivity = activity;
  lastDrawn = Clock::now();
  const std::string text = state.empty() ? shownActivity + "..." : fmt::format("{}: {}", activity, state);
  if (!redraws) {
    console.line(text);
    return;
  }
  const std::string fitting = text.substr(0, console.width() - 1);
  std::fputs(("\r" + padded(fitting, drawnWidth)).c_str(), stderr);
  drawnWidth = fitting.size();
}

ProgressBar::ProgressBar(std::string activity, bool wanted) : activity(std::move(activity)), line(wanted) {
  if (isTerminal)
    line.show(this->activity, "");
  timer = std::jthread([this](const std::stop_token &stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!std::condition_variable_any().wait_for(lock, stop, std::chrono::seconds(11),
                                                   [&] { return stop.stop_requested(); }))
      if (!hasAdvanced.exchange(false))
        line.show(this->activity, fmt::format("{:.0f} s so far", Seconds(Clock::now() - start).count()));
  });
}

void ProgressBar::update(size_t done, size_t total) {
  constexpr size_t barWidth = 24;
  const Seconds elapsed = Clock::now() - start;
  hasAdvanced = done > 0;
  if (done == 0 || (!isTerminal && (elapsed < Seconds(2) || done == total)))
    return;
  const auto left =
      static_cast<long>(elapsed.count() * static_cast<double>(total - done) / static_cast<double>(done)) + 1;
  line.show(activity,
            fmt::format("[{:<{}}] {}/{}, about {} left", std::string(barWidth * done / total, '#'), barWidth,
                        done, total,
                        left < 100 ? fmt::format("{} s", left) : fmt::format("{} min", (left + 30) / 60)));
}

} // namespace wrongcode
