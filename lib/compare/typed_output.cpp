#include "compare/typed_output.h"

#include <fmt/format.h>

namespace wrongcode {

std::optional<Precision> TypedOutput::precision() const {
  if (type == "f16")
    return Precision::Half;
  if (type == "f32")
    return Precision::Single;
  return type == "f64" ? std::optional(Precision::Double) : std::nullopt;
}

std::optional<double> TypedOutput::number(std::string_view value) const {
  const auto format = precision();
  if (!format || !value.starts_with("0x"))
    return std::nullopt;
  uint64_t bits = 0;
  const auto [end, error] = std::from_chars(value.begin() + 2, value.end(), bits, 16);
  return error == std::errc() && end == value.end() ? std::optional(fromBits(bits, *format)) : std::nullopt;
}

std::string TypedOutput::readable(std::string_view value) const {
  const auto parsed = number(value);
  if (!parsed)
    return abbreviate(value, 40);
  return type == "f64" ? fmt::format("{}", *parsed) : fmt::format("{}", static_cast<float>(*parsed));
}

std::optional<TypedOutput> parseTypedOutput(std::string_view line) {
  constexpr std::string_view mark = "[wrongcode] ";
  const size_t start = line.find(mark);
  const size_t end = start == std::string_view::npos ? start : line.find(" =", start + mark.size());
  if (end == std::string_view::npos)
    return std::nullopt;
  const auto words = split(line.substr(start + mark.size(), end - start - mark.size()), ' ');
  if (words.size() < 2 || (line.size() > end + 2 && line[end + 2] != ' '))
    return std::nullopt;
  TypedOutput output{
      line.substr(0, end), words[0], words[1], {}, {}, line.substr(std::min(line.size(), end + 3))};
  for (size_t i = 2; i < words.size(); ++i)
    if (words[i].starts_with("size="))
      output.size = parseNumber<size_t>(words[i].substr(5));
    else if (!addTolerance(output.tolerance, words[i]))
      return std::nullopt;
  return output;
}

} // namespace wrongcode
