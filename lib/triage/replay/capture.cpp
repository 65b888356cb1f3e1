#include "triage/replay/capture.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

RecordedCall callFrom(std::string_view line, const Json &json) {
  const auto symbolOf = [](const Json &one) {
    return RecordedCall::Symbol{one.at("name"), one.at("source")};
  };
  RecordedCall call{
      std::string(line), {json.at("function"), json.at("source")}, json.at("caller"), json.at("number")};
  for (const Json &function : json.at("executed"))
    if (function.at("shared") == 0)
      call.used.push_back(symbolOf(function));
  for (const Json &object : json.at("objects"))
    if (object.at("shared") == 0 && !object.at("chunks").empty() &&
        contains(Strings{"global", "constant", "vtable"}, object.at("kind").get<std::string>()))
      call.used.push_back(symbolOf(object));
  for (const Json &result : json.at("results"))
    call.results.emplace_back(symbolOf(result), result.at("bits"));
  return call;
}

} // namespace

bool runWithCallLog(const CheckContext &program, BuildConfig config,
                    const std::function<void(std::string_view, const Json &)> &onCall) {
  // A project's tests may clear the environment, so the program itself knows what to record, and where.
  const fs::path log = program.session.executor.lastingFolder() / "calls";
  config.extraSources.back().flags->push_back(macroWithText("WRONGCODE_CALLS", log));
  config.fresh = true;
  if (!program.attempt(config).outcome)
    return false;
  const std::string text = tryReadFile(log).value_or("");
  for (const std::string_view line : split(text, '\n'))
    if (const Json json = Json::parse(line, nullptr, false);
        json.is_object()) // a killed run may leave half a line
      onCall(line, json);
  return true;
}

std::optional<std::vector<RecordedCall>> recordCalls(const CheckContext &program, const Strings &symbols) {
  const Toolchain *clang = program.checkers.helpersClang(program.target());
  if (clang == nullptr || program.checkers.helper() == nullptr)
    return std::nullopt;
  BuildConfig config = withRuntimeSource(
      withSerialOpenMp(program.forChecking(*clang, {"-D__WRONGCODE_CAPTURE__"})), "capture/capture.c");
  config.frontEnd = program.checkers.helper();
  config.extraSources.back().flags->push_back(macroWithText("WRONGCODE_FUNCTIONS", compactJson(symbols)));
  std::vector<RecordedCall> calls;
  const auto add = [&](std::string_view line, const Json &json) { calls.push_back(callFrom(line, json)); };
  return runWithCallLog(program, std::move(config), add) ? std::optional(std::move(calls)) : std::nullopt;
}

std::optional<size_t> sourceRecordedAs(const Kernel &kernel, const fs::path &recorded,
                                       const std::vector<size_t> &preferred) {
  std::optional<size_t> best;
  std::pair<size_t, bool> bestRank = {0, true};
  for (size_t i = 0; i < kernel.sources.size(); ++i) {
    size_t common = 0;
    for (fs::path one = kernel.sources[i].path.lexically_normal(), other = recorded;
         one.has_filename() && one.filename() == other.filename();
         one = one.parent_path(), other = other.parent_path())
      ++common;
    if (const std::pair rank(common, contains(preferred, i)); rank > bestRank)
      std::tie(best, bestRank) = std::pair(i, rank);
  }
  return best;
}

} // namespace wrongcode
