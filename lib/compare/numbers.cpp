#include "compare/numbers.h"

#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace wrongcode {
namespace {

struct Format {
  int mantissaBits;
  int leastExponent;
};

Format formatOf(Precision precision) {
  if (precision == Precision::Half)
    return {10, -14};
  return precision == Precision::Single ? Format{23, -126} : Format{52, -1022};
}

/// The position of a value among those of its format, with both zeros at 0.
long double rankOf(double value, Format format) {
  const double magnitude = std::min(std::fabs(value), std::numeric_limits<double>::max());
  const int exponent =
      magnitude == 0 ? format.leastExponent : std::max(std::ilogb(magnitude), format.leastExponent);
  const long double rank =
      std::ldexp(static_cast<long double>(exponent - format.leastExponent), format.mantissaBits) +
      std::round(std::ldexp(static_cast<long double>(magnitude), format.mantissaBits - exponent));
  return value < 0 ? -rank : rank;
}

struct Number {
  std::string_view text;
  double value;
  bool isFloatingPoint; ///< By its spelling: integers and hexadecimal digests are never rounded results.
};

bool isWordPart(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

/// The number that starts at `at`, unless that is the middle of a word.
std::optional<Number> numberAt(std::string_view line, size_t at) {
  if (at >= line.size() || !contains(std::string_view("+-.0123456789nNiI"), line[at]))
    return std::nullopt;
  if (at > 0 && line[at] != '-' && line[at] != '+' && (isWordPart(line[at - 1]) || line[at - 1] == '.'))
    return std::nullopt;
  const std::string start(line.substr(at, 400));
  char *end = nullptr;
  const double value = std::strtod(start.c_str(), &end);
  std::string_view text = line.substr(at, static_cast<size_t>(end - start.c_str()));
  if (text.ends_with('.')) // it ends a sentence
    text.remove_suffix(1);
  const bool isWord =
      !text.empty() && std::isalpha(static_cast<unsigned char>(text.back())) && !std::isfinite(value);
  if (text.empty() ||
      (isWord && isWordPart(*end) && (*end != 'i' || isWordPart(end[1])))) // "nano", but not "nani"
    return std::nullopt;
  const std::string lower = lowerCase(text);
  const bool isFloatingPoint = isWord || std::isnan(value) || hasText(lower, ".") || hasText(lower, "p") ||
                               hasText(lower, "e-") || hasText(lower, "e+");
  return Number{text, value, isFloatingPoint};
}

/// Text does not say its type. A number is taken for a float if a float would be printed so.
bool looksSingle(const Number &number) {
  const auto single = static_cast<double>(static_cast<float>(number.value));
  const std::string_view mantissa = number.text.substr(0, number.text.find_first_of("eE"));
  const std::string_view significant =
      mantissa.substr(std::min(mantissa.find_first_of("123456789"), mantissa.size()));
  const auto digits = std::ranges::count_if(significant, [](char c) { return c != '.'; });
  return single == number.value ||
         (!hasText(lowerCase(mantissa), "x") && digits <= 9 &&
          std::strtod(fmt::format("{:.{}g}", single, digits).c_str(), nullptr) == number.value);
}

size_t skipSpaces(std::string_view line, size_t at) {
  return std::min(line.find_first_not_of(' ', at), line.size());
}

} // namespace

double fromBits(uint64_t bits, Precision precision) {
  if (precision == Precision::Double)
    return std::bit_cast<double>(bits);
  if (precision == Precision::Single)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31)
    magnitude = fraction == 0 ? INFINITY : NAN;
  return (bits >> 15 & 1) != 0 ? -magnitude : magnitude;
}

double ulpsBetween(double a, double b, Precision precision) {
  return static_cast<double>(std::fabs(rankOf(a, formatOf(precision)) - rankOf(b, formatOf(precision))));
}

bool Distance::tolerates(double expected, double actual, Precision precision, const Tolerance &tolerance) {
  if (std::isnan(expected) && std::isnan(actual))
    return true;
  if (!std::isfinite(expected) || !std::isfinite(actual)) {
    hasNan = true;
    return false;
  }
  const double ulps = ulpsBetween(expected, actual, precision);
  const double error = std::fabs(expected - actual);
  if ((tolerance.ulp && ulps <= *tolerance.ulp) || (tolerance.absolute && error <= *tolerance.absolute) ||
      (tolerance.relative && error <= *tolerance.relative * std::fabs(expected)))
    return true;
  largestUlps = std::max(largestUlps, ulps);
  return false;
}

bool linesAgree(std::string_view expected, std::string_view actual, const Tolerance &tolerance,
                Distance &distance) {
  bool agree = true;
  size_t i = 0;
  size_t j = 0;
  while (i < expected.size() || j < actual.size()) {
    // Padding may differ with the width of the number that it pads.
    const size_t leftStart = skipSpaces(expected, i);
    const size_t rightStart = skipSpaces(actual, j);
    const auto left = numberAt(expected, leftStart);
    const auto right = numberAt(actual, rightStart);
    const bool rounded =
        left && right && left->text != right->text && (left->isFloatingPoint || right->isFloatingPoint);
    if (rounded) {
      const bool single = looksSingle(*left) && looksSingle(*right);
      agree &= distance.tolerates(left->value, right->value, single ? Precision::Single : Precision::Double,
                                  tolerance);
      i = leftStart + left->text.size();
      j = rightStart + right->text.size();
      continue;
    }
    const size_t length = std::max<size_t>(1, leftStart - i + (left ? left->text.size() : 0));
    if (expected.substr(i, length) != actual.substr(j, length)) {
      distance.hasOtherKind = true;
      return false;
    }
    i += length;
    j += length;
  }
  return agree;
}

} // namespace wrongcode
