// Compares text, line by line.
#include "compare/difference.h"
#include "compare/typed_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <set>

namespace wrongcode {
namespace {

/// Takes the first line off `text`; nothing at the end.
std::optional<std::string_view> takeLine(std::optional<std::string_view> &text) {
  if (!text)
    return std::nullopt;
  const size_t end = text->find('\n');
  const std::string_view line = text->substr(0, end);
  text = end == std::string_view::npos ? std::nullopt : std::optional(text->substr(end + 1));
  return line;
}

/// The part of a line around `column`.
std::string excerpt(std::optional<std::string_view> line, size_t column) {
  constexpr size_t width = 100;
  if (!line)
    return "(no such line)";
  size_t start = line->size() > width && column > width / 2 ? std::min(column - width / 4, line->size()) : 0;
  while (start > 0 && start < line->size() && (static_cast<unsigned char>((*line)[start]) & 0xc0) == 0x80)
    --start;
  return (start > 0 ? "..." : "") + abbreviate(line->substr(start), width);
}

std::string sizesInWords(const std::set<size_t> &differing, const std::set<size_t> &all) {
  constexpr size_t mostNamed = 4;
  if (differing.size() == 1)
    return fmt::format("size {}", *differing.begin());
  if (static_cast<size_t>(std::distance(all.find(*differing.begin()), all.end())) == differing.size())
    return fmt::format("sizes {} and up", *differing.begin());
  const auto last =
      std::next(differing.begin(), static_cast<ptrdiff_t>(std::min(differing.size(), mostNamed)));
  return fmt::format("sizes {}{}", fmt::join(differing.begin(), last, ", "),
                     last == differing.end() ? ""
                                             : fmt::format(" and {} more", differing.size() - mostNamed));
}

class TextComparison {
public:
  TextComparison(const std::string &name, const Tolerance &tolerance) : name(name), tolerance(tolerance) {}

  std::optional<Difference> compare(std::optional<std::string_view> expected,
                                    std::optional<std::string_view> actual) {
    for (size_t number = 1; expected || actual; ++number) {
      // What follows the last newline is no line if it is empty; but one side may lack that newline.
      const bool leftEnded = expected == "";
      const bool rightEnded = actual == "";
      const auto left = takeLine(expected);
      const auto right = takeLine(actual);
      if ((leftEnded || !left) && (rightEnded || !right)) {
        if (leftEnded != rightEnded && order.empty()) {
          addLine(number - 1, left ? "(ends in a newline)" : "(no newline)",
                  right ? "(ends in a newline)" : "(no newline)");
          distance.hasOtherKind = true;
        }
        break;
      }
      compareLine(number, leftEnded ? std::nullopt : left, rightEnded ? std::nullopt : right);
    }
    return order.empty() ? std::nullopt : std::optional(conclude());
  }

private:
  struct LineTally {
    Difference difference;
    std::set<size_t> sizes;
    std::set<size_t> differingSizes;
  };

  void compareLine(size_t number, std::optional<std::string_view> expected,
                   std::optional<std::string_view> actual) {
    ++tallies[{name, ""}].difference.total;
    const auto left = expected ? parseTypedOutput(*expected) : std::nullopt;
    const auto right = actual ? parseTypedOutput(*actual) : std::nullopt;
    if (left && right && left->header == right->header)
      compareTyped(*left, *right);
    else if (!expected || !actual ||
             (*expected != *actual && !linesAgree(*expected, *actual, tolerance, distance)))
      addLine(number, expected, actual);
    distance.hasOtherKind |= !expected || !actual;
  }

  void addLine(size_t number, std::optional<std::string_view> expected,
               std::optional<std::string_view> actual) {
    const auto column =
        expected && actual
            ? static_cast<size_t>(std::ranges::mismatch(*expected, *actual).in1 - expected->begin())
            : 0;
    if (Difference &difference = count({name, ""}); difference.first.size() < ValuesShown)
      difference.first.push_back(
          {fmt::format("line {}", number), excerpt(expected, column), excerpt(actual, column)});
  }

  void compareTyped(const TypedOutput &expected, const TypedOutput &actual) {
    const Key key(expected.name, expected.type);
    LineTally &tally = tallies[key];
    const auto left = split(expected.values, ' ');
    const auto right = split(actual.values, ' ');
    tally.difference.total += std::max(left.size(), right.size());
    if (expected.size)
      tally.sizes.insert(*expected.size);
    for (size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
      const std::string_view a = i < left.size() ? left[i] : "missing";
      const std::string_view b = i < right.size() ? right[i] : "missing";
      if (a == b || tolerates(expected, a, b))
        continue;
      if (Difference &difference = count(key); difference.first.size() < ValuesShown)
        difference.first.push_back(
            {fmt::format("{}[{}]{}", expected.name, i,
                         expected.size ? fmt::format(" at size {}", *expected.size) : ""),
             expected.readable(a), expected.readable(b)});
      if (expected.size)
        tally.differingSizes.insert(*expected.size);
    }
  }

  bool tolerates(const TypedOutput &output, std::string_view expected, std::string_view actual) {
    const auto a = output.number(expected);
    const auto b = output.number(actual);
    const auto precision = output.precision();
    distance.hasOtherKind |= !a || !b;
    return a && b && precision &&
           distance.tolerates(*a, *b, *precision, output.tolerance.any() ? output.tolerance : tolerance);
  }

  using Key = std::pair<std::string, std::string>; ///< A typed output's name and type; or the stream's name.

  Difference &count(const Key &key) {
    Difference &difference = tallies[key].difference;
    if (++difference.differing == 1)
      order.push_back(key);
    return difference;
  }

  Difference conclude() {
    const auto &[output, type] = order[0];
    LineTally &tally = tallies[order[0]];
    Difference difference = std::move(tally.difference);
    const Difference::DifferingValue &first = difference.first[0];
    difference.output = output;
    difference.total = std::max(difference.total, difference.differing);
    difference.sizes.assign(tally.differingSizes.begin(), tally.differingSizes.end());
    if (type.empty())
      difference.summary =
          fmt::format("{} of {} differs{}", first.position, output,
                      difference.differing == 1
                          ? ""
                          : fmt::format("; {} of {} lines differ", difference.differing, difference.total));
    else
      difference.summary = fmt::format(
          "{} is {}, not {}; {} of {} {} values differ{}", first.position.substr(0, first.position.find(' ')),
          first.actual, first.expected, difference.differing, difference.total, type,
          difference.sizes.empty() ? "" : "; " + sizesInWords(tally.differingSizes, tally.sizes));
    for (size_t i = 1; i < order.size(); ++i)
      difference.otherOutputs.push_back(order[i].first +
                                        (order[i].second.empty() ? "" : " (" + order[i].second + ")"));
    difference.onlyFloatingPoint = !distance.hasOtherKind;
    if (!distance.hasOtherKind && !distance.hasNan)
      difference.ulps = distance.largestUlps;
    return difference;
  }

  const std::string &name;
  const Tolerance &tolerance;
  Distance distance;
  std::map<Key, LineTally> tallies;
  std::vector<Key> order; ///< Those that differ, as they first did.
};

} // namespace

std::optional<Difference> compareText(std::string_view expected, std::string_view actual,
                                      const std::string &name, const Tolerance &tolerance) {
  return TextComparison(name, tolerance).compare(expected, actual);
}

} // namespace wrongcode
