// How far each value of one output lies from that of another.
#pragma once

#include "kernel/options.h"

#include <map>

namespace wrongcode {

/// The values that differ. A line or a value that differs in more than its number is infinitely far off.
class ValueDistances {
public:
  /// A line, and a number in it.
  using Position = std::pair<size_t, size_t>;
  static constexpr size_t WholeLine = SIZE_MAX;

  /// Leaves out the lines that agree within the tolerance.
  ValueDistances(std::string_view expected, std::string_view actual, const Tolerance &tolerance);

  /// Nothing if the two agree there. Zeroes of both signs are 0 apart.
  [[nodiscard]] std::optional<double> at(const Position &position) const;

  std::map<Position, double> differing;
  bool haveSameLineCount = true;
};

} // namespace wrongcode
