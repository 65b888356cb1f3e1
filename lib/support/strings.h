#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wrongcode {

using Strings = std::vector<std::string>;
/// The words of a command line, or a part of one: flags, or variables as NAME=VALUE.
using Args = Strings;

std::string_view trim(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view source);
std::string lowerCase(std::string_view text);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);
std::string join(const Strings &words, std::string_view separator);

/// The pieces between separators; a separator at the very end adds no empty piece.
std::vector<std::string_view> split(std::string_view text, char separator);

/// At most `length` bytes of `text`, cut between UTF-8 characters, with "..." where it was cut.
std::string abbreviate(std::string_view text, size_t length);
inline std::string firstLine(std::string_view text) { return std::string(text.substr(0, text.find('\n'))); }
std::string firstLines(std::string_view text, size_t count);

/// `text` with control characters (but newline and tab) and broken UTF-8 spelled as \xNN.
std::string printable(std::string_view text);

/// "1 cell", "2 cells".
std::string counted(size_t count, std::string_view noun);

size_t editDistance(std::string_view a, std::string_view b);

/// The end of a message about an unknown name: the near one, or else all that are known.
std::string suggestion(std::string_view unknown, const Strings &known);

/// Reads "512", "64K", "16M" or "2GiB" as bytes.
std::optional<uint64_t> parseSize(std::string_view text);
std::string formatSize(uint64_t bytes);

template <class Number> std::optional<Number> parseNumber(std::string_view text) {
  Number value{};
  const char *begin = std::to_address(text.begin());
  const auto [stop, error] = std::from_chars(begin, begin + text.size(), value);
  return error == std::errc() && stop == begin + text.size() ? std::optional(value) : std::nullopt;
}

inline bool hasText(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <class Range, class Value> bool contains(const Range &range, const Value &value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <class Range> bool startsWithAny(std::string_view text, const Range &prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

template <class Range> bool hasAnyText(std::string_view text, const Range &parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return hasText(text, part); });
}

/// One member of each row.
template <class Value, class Table, class Member>
std::vector<Value> columnOf(const Table &table, Member member) {
  std::vector<Value> values;
  values.reserve(table.size());
  for (const auto &row : table)
    values.emplace_back(row.*member);
  return values;
}

template <class T> void append(std::vector<T> &list, const std::vector<T> &more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <class T> void addOnce(std::vector<T> &list, const T &value) {
  if (!contains(list, value))
    list.push_back(value);
}

inline Strings operator+(Strings list, const Strings &more) {
  append(list, more);
  return list;
}

} // namespace wrongcode
