#include "support/strings.h"

#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

namespace wrongcode {
namespace {

bool isContinuationByte(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

/// The length of the printable character that starts `text`, or 0.
size_t printableLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80)
    return (lead >= 0x20 && lead != 0x7f) || lead == '\n' || lead == '\t' ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length ||
      !std::ranges::all_of(text.substr(1, length - 1), isContinuationByte))
    return 0;
  const bool isC1Control = lead == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0;
  return isC1Control ? 0 : length;
}

} // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\f\v";
  const size_t first = text.find_first_not_of(space);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string_view withoutByteOrderMark(std::string_view source) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return source.substr(source.starts_with(mark) ? mark.size() : 0);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char &c : lower)
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
  std::string result;
  size_t done = 0;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done == 0)
    return text;
  return result.append(text, done);
}

std::string join(const Args &words, std::string_view separator) {
  return fmt::to_string(fmt::join(words, separator));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), pieces.back().size() + 1));
  }
  return pieces;
}

std::string abbreviate(std::string_view text, size_t length) {
  if (text.size() <= length)
    return std::string(text);
  while (length > 0 && isContinuationByte(text[length]))
    --length;
  return std::string(text.substr(0, length)) + "...";
}

std::string firstLines(std::string_view text, size_t count) {
  Strings lines;
  for (const std::string_view line : split(text, '\n')) {
    if (lines.size() == count) {
      lines.emplace_back("...");
      break;
    }
    lines.push_back(abbreviate(line, 400));
  }
  return join(lines, "\n");
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = printableLength(text);
    if (length == 0)
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    result += text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j)
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c != b[j - 1])}));
  }
  return row.back();
}

std::string suggestion(std::string_view unknown, const Strings &known) {
  const std::string typed = lowerCase(unknown.substr(0, 64));
  const auto distance = [&](const std::string &name) { return editDistance(typed, lowerCase(name)); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= std::max<size_t>(2, typed.size() / 3) &&
      distance(*nearest) < nearest->size())
    return fmt::format("did you mean '{}'?", *nearest);
  return "the choices are " + join(known, ", ");
}

std::optional<uint64_t> parseSize(std::string_view text) {
  const size_t digits = std::min(text.size(), text.find_first_not_of("0123456789."));
  const auto number = parseNumber<double>(text.substr(0, digits));
  const std::string unit = lowerCase(trim(text.substr(digits)));
  if (!number)
    return std::nullopt;
  double bytes = *number;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    if (bytes < 1e18 && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib"))
      return static_cast<uint64_t>(bytes);
    bytes *= 1024;
  }
  return std::nullopt;
}

std::string formatSize(uint64_t bytes) {
  constexpr std::array units = {"bytes", "KiB", "MiB", "GiB", "TiB"};
  auto size = static_cast<double>(bytes);
  size_t unit = 0;
  for (; size >= 1024 && unit + 1 < units.size(); ++unit)
    size /= 1024;
  return fmt::format("{:.4g} {}", size, units[unit]);
}

} // namespace wrongcode
