#include "triage/replay/fortran/driver.h"

#include "triage/replay/program.h"

#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wrongcode {
namespace {

template <class Number> Number numberIn(std::string_view bytes) {
  Number number{};
  std::memcpy(&number, std::to_address(bytes.begin()), std::min(sizeof number, bytes.size()));
  return number;
}

std::optional<std::string> realConstant(std::string_view bytes) {
  const bool isDouble = bytes.size() == sizeof(double);
  const double value = isDouble ? numberIn<double>(bytes) : numberIn<float>(bytes);
  if ((!isDouble && bytes.size() != sizeof(float)) || !std::isfinite(value))
    return std::nullopt;
  std::string digits = isDouble ? fmt::format("{}", value) : fmt::format("{}", numberIn<float>(bytes));
  digits += hasText(digits, "e") ? "" : isDouble ? "e0" : hasText(digits, ".") ? "" : ".0";
  return isDouble ? replaceAll(digits, "e", "d") : digits;
}

std::optional<std::string> integerConstant(std::string_view bytes) {
  if (bytes.size() > sizeof(int64_t))
    return std::nullopt;
  const size_t unused = 8 * (sizeof(int64_t) - bytes.size());
  const int64_t value = static_cast<int64_t>(numberIn<uint64_t>(bytes) << unused) >> unused;
  if (value == INT64_MIN >> unused) // it has no constant
    return std::nullopt;
  return std::to_string(value) + (std::abs(value) > INT32_MAX ? "_8" : "");
}

/// An element that the call did not read gets a zero or blanks.
std::optional<std::string> constantOf(const FortranArgument &argument, std::string bytes) {
  constexpr size_t longestString = 100;
  if (argument.type == "character") {
    const bool isPrintable =
        std::ranges::all_of(bytes, [](char c) { return c >= ' ' && c <= '~' && c != '\\'; });
    bytes.resize(bytes.find_last_not_of(' ') + 1);
    return isPrintable && bytes.size() <= longestString
               ? std::optional("'" + replaceAll(bytes, "'", "''") + "'")
               : std::nullopt;
  }
  bytes.resize(argument.size);
  if (argument.type.starts_with("logical"))
    return bytes[0] != 0 ? ".true." : ".false.";
  if (argument.type.starts_with("integer"))
    return integerConstant(bytes);
  if (argument.type.starts_with("real"))
    return realConstant(bytes);
  const auto real = realConstant(bytes.substr(0, bytes.size() / 2));
  const auto imaginary = realConstant(bytes.substr(bytes.size() / 2));
  return real && imaginary ? std::optional(fmt::format("({}, {})", *real, *imaginary)) : std::nullopt;
}

std::string dataStatements(const FortranArgument &argument, const std::string &name) {
  constexpr size_t longestLine = 70;
  const auto constantAt = [&](size_t index) {
    const auto found = argument.values.find(index);
    return constantOf(argument, found != argument.values.end() ? found->second : "").value();
  };
  std::string text;
  for (size_t next = 0, count = argument.elements(); next < count;) {
    const size_t first = next;
    std::string values;
    while (next < count && values.size() < longestLine) {
      const std::string constant = constantAt(next);
      size_t repeats = 1;
      for (++next; next < count && constantAt(next) == constant; ++next)
        ++repeats;
      values += (values.empty() ? "" : ", ") + (repeats > 1 ? fmt::format("{}*", repeats) : "") + constant;
    }
    text += fmt::format("  data {}{} /{}/\n", name,
                        next - first == count ? "" : fmt::format("({}:{})", first + 1, next), values);
  }
  return text;
}

struct DriverParts {
  std::string declarations;
  std::string data;
  std::string before;
  std::string after;
};

void addArgument(DriverParts &parts, const FortranArgument &argument) {
  const std::string &name = argument.name;
  const std::string type =
      argument.type == "character" ? fmt::format("character({})", argument.size) : argument.type;
  const bool needsShape = argument.isShaped && argument.extents.size() > 1;
  // So that the compiler does not know the sizes, should this come to share a file with the procedure.
  // Flang passes no volatile variable through an implicit interface.
  const bool isHidden = argument.extents.empty() && argument.type.starts_with("integer");
  const std::string filled = needsShape ? name + "_values" : isHidden ? name + "_value" : name;
  if (argument.extents.empty())
    parts.declarations += fmt::format("  {} :: {}\n", type, name);
  else
    parts.declarations += fmt::format("  {} :: {}({})\n", type, filled, argument.elements());
  if (isHidden) {
    parts.declarations += fmt::format("  {}, volatile :: {}\n", type, filled);
    parts.before += fmt::format("  {} = {}\n", name, filled);
  }
  if (needsShape) {
    parts.declarations += fmt::format("  {} :: {}({})\n", type, name, fmt::join(argument.extents, ", "));
    parts.before += fmt::format("  {0} = reshape({1}, shape({0}))\n", name, filled);
  }
  parts.data += dataStatements(argument, filled);
  if (argument.isWritten)
    parts.after += fmt::format("  print *, {}\n", name);
}

std::string bodyCalling(const CalledProcedure &procedure, const FortranCall &call) {
  constexpr size_t argumentsOnLine = 6;
  DriverParts parts;
  std::string list;
  bool needsKeywords = false;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const FortranArgument &argument = call.arguments[i];
    needsKeywords |= !argument.isPresent;
    if (!argument.isPresent)
      continue;
    addArgument(parts, argument);
    list += list.empty() ? "" : i % argumentsOnLine == 0 ? ", &\n    " : ", ";
    list += (needsKeywords ? argument.name + "=" : "") + argument.name;
  }
  const bool isFunction = call.result != "none";
  if (isFunction && procedure.module.empty())
    parts.declarations += fmt::format("  {}, external :: {}\n", call.result, procedure.name);
  return fmt::format(
      "{}  implicit none\n{}{}{}  {} {}({})\n{}",
      procedure.module.empty() ? "" : fmt::format("  use {}, only: {}\n", procedure.module, procedure.name),
      parts.declarations, parts.data, parts.before, isFunction ? "print *," : "call", procedure.name, list,
      parts.after);
}

} // namespace

bool canBeWritten(const FortranCall &call) {
  constexpr size_t mostElements = 1 << 20;
  return std::ranges::all_of(call.arguments, [](const FortranArgument &argument) {
    return !argument.isPresent || (argument.elements() <= mostElements && constantOf(argument, "") &&
                                   std::ranges::all_of(argument.values, [&](const auto &value) {
                                     return constantOf(argument, value.second).has_value();
                                   }));
  });
}

std::string fortranDriver(const CalledProcedure &procedure, std::span<const FortranCall> calls) {
  if (calls.size() == 1)
    return "program replay\n" + bodyCalling(procedure, calls[0]) + "end program\n";
  std::string main = "program replay\n";
  std::string others;
  for (size_t i = 0; i < calls.size(); ++i) {
    // What is still in a buffer would be lost in a crash.
    main +=
        fmt::format("  print '(/a)', '{}'\n  flush (6)\n  call replay_{}\n", trim(ReplaySeparator), i + 1);
    others +=
        fmt::format("subroutine replay_{}\n{}end subroutine\n", i + 1, bodyCalling(procedure, calls[i]));
  }
  return main + "end program\n" + others;
}

} // namespace wrongcode
