#include "report/progress_bar.h"

#include <fmt/format.h>

namespace wrongcode {

ProgressBar::ProgressBar(std::string activity, bool wanted)
    : activity(std::move(activity)), shown(wanted && console.isTerminal()) {
  draw(this->activity + "...");
}

ProgressBar::~ProgressBar() { draw(""); }

void ProgressBar::draw(const std::string &text) {
  if (!shown)
    return;
  const std::string fitting = text.substr(0, console.width() - 1);
  std::fputs(("\r" + padded(fitting, drawnWidth) + (text.empty() ? "\r" : "")).c_str(), stderr);
  drawnWidth = fitting.size();
}

void ProgressBar::update(size_t done, size_t total) {
  using namespace std::chrono_literals;
  constexpr size_t barWidth = 24;
  const std::scoped_lock lock(mutex);
  const auto now = Clock::now();
  if (done == 0 || now - lastDrawn < 100ms)
    return;
  lastDrawn = now;
  const std::chrono::duration<double> elapsed = now - start;
  const auto left =
      static_cast<long>(elapsed.count() * static_cast<double>(total - done) / static_cast<double>(done)) + 1;
  draw(fmt::format("{} [{:<{}}] {}/{}, about {} left", activity, std::string(barWidth * done / total, '#'),
                   barWidth, done, total,
                   left < 100 ? fmt::format("{} s", left) : fmt::format("{} min", (left + 30) / 60)));
}

} // namespace wrongcode
