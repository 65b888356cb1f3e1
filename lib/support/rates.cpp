#include "support/rates.h"

#include "support/strings.h"

#include <boost/math/distributions/binomial.hpp>
#include <cmath>
#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr double Alpha = 0.05;

} // namespace

Interval confidenceInterval(Tally tally) {
  using Binomial = boost::math::binomial_distribution<>; // its bounds are Clopper and Pearson's
  const auto runs = static_cast<double>(tally.runs);
  const auto failures = static_cast<double>(tally.failures);
  return {Binomial::find_lower_bound_on_p(runs, failures, Alpha / 2),
          Binomial::find_upper_bound_on_p(runs, failures, Alpha / 2)};
}

double rateRuledOut(size_t cleanRuns) { return 1 - std::pow(Alpha, 1 / static_cast<double>(cleanRuns)); }

size_t runsToShow(double rate, double chanceOfMissing) {
  return rate >= 1 ? 1 : static_cast<size_t>(std::ceil(std::log(chanceOfMissing) / std::log1p(-rate)));
}

std::string percent(double rate) {
  return rate >= 0.1 ? fmt::format("{:.0f}%", rate * 100) : fmt::format("{:.2g}%", rate * 100);
}

std::string inWords(Tally tally) {
  if (tally.failures == 0)
    return fmt::format("never fails in {}, which rules out a rate above {} at 95% confidence",
                       counted(tally.runs, "run"), percent(rateRuledOut(tally.runs)));
  const auto [low, high] = confidenceInterval(tally);
  return fmt::format("fails in {} of {}: {} (95% interval {} to {})", tally.failures,
                     counted(tally.runs, "run"), percent(tally.rate()), percent(low), percent(high));
}

} // namespace wrongcode
