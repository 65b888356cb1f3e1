// Failure rates and their confidence intervals.
#pragma once

#include <cstddef>
#include <string>

namespace wrongcode {

struct Tally {
  size_t runs = 0;
  size_t failures = 0;

  [[nodiscard]] double rate() const { return static_cast<double>(failures) / static_cast<double>(runs); }
};

struct Interval {
  double low;
  double high;
};

/// Clopper and Pearson's, at 95%. It also holds where the runs stopped at a set number of failures.
Interval confidenceInterval(Tally tally);

/// A fault that is any more frequent would have shown in so many runs, 19 times out of 20.
double rateRuledOut(size_t cleanRuns);

/// How many runs it takes until a fault of this rate is missed only with the given chance.
size_t runsToShow(double rate, double chanceOfMissing);

/// "0.5%"
std::string percent(double rate);

/// "fails in 3 of 600 runs: 0.5% (95% interval 0.1% to 1.5%)", or what a clean result rules out.
std::string inWords(Tally tally);

} // namespace wrongcode
