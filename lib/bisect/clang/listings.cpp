#include "bisect/clang/listings.h"

#include <array>

namespace wrongcode {

bool ClangPassRun::inBackEnd() const {
  constexpr std::array units = {"function (", "module (", "basic block (", "SCC ("};
  return startsWithAny(unit, units) || unit == "loop";
}

bool ClangPassRun::isOnLoop() const {
  constexpr std::array units = {"loop ", "Loop at depth", "Parallel Loop", "<unnamed loop>"};
  return unit == "loop" || startsWithAny(unit, units);
}

std::string ClangPassRun::symbol() const {
  constexpr std::string_view inFunction = " in function ";
  if (const size_t at = unit.rfind(inFunction); at != std::string::npos)
    return unit.substr(at + inFunction.size());
  if (isOnLoop() || unit.starts_with('[') || unit.starts_with("module (") || hasText(unit, ", "))
    return "";
  const size_t open = unit.find('(');
  return open == std::string::npos ? unit : unit.substr(open + 1, unit.find(')') - open - 1);
}

std::vector<ClangPassRun> clangPassRuns(std::string_view log) {
  constexpr std::string_view mark = "BISECT: ";
  std::vector<ClangPassRun> runs;
  for (size_t at = log.find(mark); at != std::string_view::npos;) {
    const size_t end = std::min(log.find('\n', at), log.size());
    const size_t next = log.find(mark, end);
    const std::string_view line = log.substr(at, end - at);
    const size_t open = line.find('(');
    const size_t close = line.find(") ");
    const size_t on = line.rfind(" on ");
    if (open < close && close < on && on != std::string_view::npos)
      runs.push_back({parseNumber<size_t>(line.substr(open + 1, close - open - 1)).value_or(0),
                      std::string(line.substr(close + 2, on - close - 2)), std::string(line.substr(on + 4)),
                      log.substr(end, next == std::string_view::npos ? next : next - end)});
    at = next;
  }
  return runs;
}

std::map<std::string, std::string_view> definitionsIn(std::string_view module) {
  constexpr std::string_view start = "\ndefine ";
  std::map<std::string, std::string_view> definitions;
  for (size_t at = module.find(start); at != std::string_view::npos; at = module.find(start, at + 1)) {
    const size_t end = module.find("\n}\n", at);
    const std::string_view text = module.substr(at + 1, end == std::string_view::npos ? end : end + 2 - at);
    const std::string_view named = text.substr(text.find('@') + 1);
    definitions[replaceAll(std::string(named.substr(0, named.find('('))), "\"", "")] = text;
  }
  return definitions;
}

} // namespace wrongcode
