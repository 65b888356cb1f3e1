#include "report/bisection_output.h"
#include "report/json/known_bugs.h"
#include "report/json/output.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

template <class Value, class Convert>
Json convertedOrNull(const std::optional<Value> &value, Convert convert) {
  return value ? Json(convert(*value)) : Json();
}

Json textOrNull(const std::string &text) { return text.empty() ? Json() : Json(text); }

Json guiltyLocationJson(const GuiltyLocation &location) {
  const auto lineOf = [](const Location &location) { return location.line; };
  return {{"file", convertedOrNull(location.loop ? location.loop : location.definition,
                                   [](const Location &one) { return one.file; })},
          {"function", textOrNull(location.function)},
          {"line", convertedOrNull(location.loop, lineOf)},
          {"function_line", convertedOrNull(location.definition, lineOf)},
          {"compiled_in", textOrNull(location.compiled)},
          {"symbol", textOrNull(location.symbol)}};
}

Json roleJson(const PassRole &role) {
  return {{"only_exposes", role.onlyExposes()},
          {"cause", toString(role.culprit)},
          {"flag", textOrNull(role.flag)},
          {"compiler", textOrNull(role.compiler)}};
}

Json versionsJson(const std::vector<VersionResult> &versions) {
  Json untested = Json::array();
  for (const VersionResult &version : versions)
    if (version.answer == Answer::CannotTell)
      untested.push_back({{"compiler", version.toolchain->name}, {"reason", version.reason}});
  return {{"good", versionsThatAre(Answer::Good, versions)},
          {"bad", versionsThatAre(Answer::Bad, versions)},
          {"untested", untested}};
}

Json releasesJson(const ReleaseHistory &history) {
  Json series = Json::array();
  for (const auto &[major, firstBad, firstFixed] : history.series)
    series.push_back(
        {{"series", major}, {"first_bad", textOrNull(firstBad)}, {"first_fixed", textOrNull(firstFixed)}});
  return {{"series", series},
          {"untried", history.untried},
          {"newest", history.newest},
          {"fixed", history.ofNewest == Answer::CannotTell ? Json() : Json(history.isFixed())}};
}

Json workaroundJson(const Bisection &bisection) {
  const bool hasFlag = bisection.workaroundFlags && !bisection.workaroundFlags->empty();
  if (!hasFlag && !bisection.workaround)
    return {};
  return {{"flag", hasFlag ? Json(bisection.workaroundFlags->front()) : Json()},
          {"source", convertedOrNull(bisection.workaround, [](const SourceWorkaround &one) {
             return Json{{"file", one.before.file},
                         {"before_line", one.before.line},
                         {"before_column", std::max<size_t>(one.before.column, 1)},
                         {"text", one.lines}};
           })}};
}

} // namespace

Strings versionsThatAre(Answer answer, const std::vector<VersionResult> &versions) {
  Strings names;
  for (const VersionResult &version : versions)
    if (version.answer == answer)
      names.push_back(version.toolchain->name);
  return names;
}

Json cellJson(const Divergence &divergence) {
  const BuildConfig &cell = divergence.cell;
  return {{"kernel", divergence.kernel.name},
          {"compiler", cell.toolchain->name},
          {"version", cell.toolchain->version},
          {"target", cell.toolchain->target},
          {"flags", cell.flagsAsTyped()},
          {"vector_bits", convertedOrNull(cell.runner.vectorBits, std::identity())}};
}

Json bisectionJson(const Divergence &divergence, const Bisection &bisection) {
  const auto passJson = [&](const GuiltyPass &pass) {
    const Kernel &kernel = bisection.searched->kernel;
    return Json{{"name", pass.name},
                {"good", pass.good},
                {"bad", pass.bad},
                {"back_end", pass.inBackEnd},
                {"role", convertedOrNull(pass.role, roleJson)},
                {"source", pass.step < kernel.sources.size()
                               ? Json(reportedName(kernel, kernel.sources[pass.step]))
                               : Json()}};
  };
  Json settings = Json::array();
  for (const SettingResults &one : bisection.settings)
    settings.push_back(
        {{"name", one.name}, {"good", one.good}, {"bad", one.bad}, {"untested", one.untested}});
  Strings dumps;
  for (const TextFile &file : bisection.dumps)
    dumps.push_back(file.name);
  return {{"schema_version", 1},
          {"complete", bisection.complete},
          {"cell", cellJson(divergence)},
          {"verdict",
           convertedOrNull(bisection.triage, [](const TriageResult &one) { return toString(one.verdict); })},
          {"kind", convertedOrNull(bisection.triage.value_or(TriageResult()).kind,
                                   [](FaultKind kind) { return toString(kind); })},
          {"repeats", convertedOrNull(bisection.repeats, std::identity())},
          {"files", convertedOrNull(bisection.files,
                                    [](const GuiltyFiles &files) {
                                      return Json{{"guilty", files.names},
                                                  {"among", files.among},
                                                  {"runs", files.runs}};
                                    })},
          {"flags",
           {{"minimal", convertedOrNull(bisection.minimalFlags, std::identity())},
            {"cures", convertedOrNull(bisection.workaroundFlags, std::identity())}}},
          {"pass", convertedOrNull(bisection.pass, passJson)},
          {"location", convertedOrNull(bisection.location, guiltyLocationJson)},
          {"settings", settings},
          {"versions", convertedOrNull(bisection.versions, versionsJson)},
          {"releases", convertedOrNull(bisection.releases, releasesJson)},
          {"workaround", workaroundJson(bisection)},
          {"known_as", knownAsJson(bisection.knownAs)},
          {"dumps", dumps},
          {"notes", bisection.notes},
          {"trials", bisection.builds}};
}

} // namespace wrongcode
