#include "triage/experiments/floating_point/value_distances.h"

#include "compare/difference.h"
#include "compare/typed_output.h"

#include <cmath>

namespace wrongcode {
namespace {

struct NumbersInLine {
  std::string words; ///< What is left without the numbers and the padding.
  std::vector<double> numbers;
};

NumbersInLine numbersInLine(std::string_view line) {
  NumbersInLine found;
  if (const auto typed = parseTypedOutput(line); typed && typed->precision()) {
    found.words = typed->header;
    for (const std::string_view value : split(typed->values, ' '))
      found.numbers.push_back(typed->number(value).value_or(NAN));
    return found;
  }
  const std::string text(line);
  for (const char *at = text.c_str(); *at != '\0';) {
    char *end = nullptr;
    const double number = *at == ' ' ? 0 : std::strtod(at, &end);
    if (end != nullptr && end != at) {
      found.numbers.push_back(number);
      found.words += '#';
      at = end;
    } else {
      found.words.append(*at == ' ' ? 0 : 1, *at);
      ++at;
    }
  }
  return found;
}

/// Nothing if they are the same.
std::optional<double> distanceOfNumbers(double a, double b) {
  if ((std::isnan(a) && std::isnan(b)) || (a == b && std::signbit(a) == std::signbit(b)))
    return std::nullopt;
  return std::isfinite(a) && std::isfinite(b) ? std::fabs(a - b) : INFINITY;
}

} // namespace

ValueDistances::ValueDistances(std::string_view expected, std::string_view actual,
                               const Tolerance &tolerance) {
  const auto left = split(expected, '\n');
  const auto right = split(actual, '\n');
  haveSameLineCount = left.size() == right.size();
  for (size_t line = 0; line < left.size(); ++line) {
    if (line >= right.size()) {
      differing[{line, WholeLine}] = INFINITY;
      continue;
    }
    if (left[line] == right[line] || !compareText(left[line], right[line], "", tolerance))
      continue;
    const NumbersInLine one = numbersInLine(left[line]);
    const NumbersInLine other = numbersInLine(right[line]);
    const size_t before = differing.size();
    if (one.words == other.words && one.numbers.size() == other.numbers.size())
      for (size_t i = 0; i < one.numbers.size(); ++i)
        if (const auto distance = distanceOfNumbers(one.numbers[i], other.numbers[i]))
          differing[{line, i}] = *distance;
    if (differing.size() == before) // or the digits that differ are more than a double holds
      differing[{line, WholeLine}] = INFINITY;
  }
}

std::optional<double> ValueDistances::at(const Position &position) const {
  auto found = differing.find(position);
  if (found == differing.end())
    found = differing.find({position.first, WholeLine});
  return found == differing.end() ? std::nullopt : std::optional(found->second);
}

} // namespace wrongcode
