#include "report/bisection_output.h"
#include "report/json_output.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

template <class Value, class Convert>
Json convertedOrNull(const std::optional<Value> &value, Convert convert) {
  return value ? Json(convert(*value)) : Json();
}

Json placeJson(const Place &place) {
  const auto textOrNull = [](const std::string &text) { return text.empty() ? Json() : Json(text); };
  const auto lineOf = [](const Location &location) { return location.line; };
  return {{"file", convertedOrNull(place.loop ? place.loop : place.definition,
                                   [](const Location &one) { return one.file; })},
          {"function", textOrNull(place.function)},
          {"line", convertedOrNull(place.loop, lineOf)},
          {"function_line", convertedOrNull(place.definition, lineOf)},
          {"compiled_in", textOrNull(place.compiled)},
          {"symbol", textOrNull(place.symbol)}};
}

Json versionsJson(const std::vector<VersionResult> &versions) {
  Json untested = Json::array();
  for (const VersionResult &version : versions)
    if (version.answer == VersionResult::Untested)
      untested.push_back({{"compiler", version.toolchain->name}, {"reason", version.reason}});
  return {{"good", versionsThatAre(VersionResult::Good, versions)},
          {"bad", versionsThatAre(VersionResult::Bad, versions)},
          {"untested", untested}};
}

Json workaroundJson(const Bisection &bisection) {
  const bool hasFlag = bisection.cures && !bisection.cures->empty();
  if (!hasFlag && !bisection.workaround)
    return {};
  return {{"flag", hasFlag ? Json(bisection.cures->front()) : Json()},
          {"source", convertedOrNull(bisection.workaround, [](const SourceWorkaround &one) {
             return Json{{"file", one.before.file},
                         {"before_line", one.before.line},
                         {"before_column", std::max<size_t>(one.before.column, 1)},
                         {"text", one.lines}};
           })}};
}

} // namespace

Words versionsThatAre(VersionResult::Answer answer, const std::vector<VersionResult> &versions) {
  Words names;
  for (const VersionResult &version : versions)
    if (version.answer == answer)
      names.push_back(version.toolchain->name);
  return names;
}

Json cellJson(const Divergence &divergence) {
  const Setup &cell = divergence.cell;
  return {{"kernel", divergence.kernel.name},
          {"compiler", cell.toolchain->name},
          {"version", cell.toolchain->version},
          {"target", cell.toolchain->target},
          {"flags", cell.flags},
          {"vector_bits", convertedOrNull(cell.runner.vectorBits, std::identity())}};
}

Json bisectionJson(const Divergence &divergence, const Bisection &bisection) {
  const auto passJson = [&](const GuiltyPass &pass) {
    const Kernel &kernel = bisection.searched->kernel;
    return Json{{"name", pass.name},
                {"good", pass.good},
                {"bad", pass.bad},
                {"back_end", pass.inBackEnd},
                {"source", pass.step < kernel.sources.size()
                               ? Json(reportedName(kernel, kernel.sources[pass.step]))
                               : Json()}};
  };
  Words dumps;
  for (const TextFile &file : bisection.dumps)
    dumps.push_back(file.name);
  return {{"schema_version", 1},
          {"complete", bisection.complete},
          {"cell", cellJson(divergence)},
          {"verdict", convertedOrNull(bisection.judgement, [](const Judgement &one) { return one.verdict; })},
          {"kind", convertedOrNull(bisection.judgement.value_or(Judgement()).kind, std::identity())},
          {"repeats", convertedOrNull(bisection.repeats, std::identity())},
          {"files", convertedOrNull(bisection.files,
                                    [](const GuiltyFiles &files) {
                                      return Json{{"guilty", files.names},
                                                  {"among", files.among},
                                                  {"runs", files.runs}};
                                    })},
          {"flags",
           {{"minimal", convertedOrNull(bisection.minimalFlags, std::identity())},
            {"cures", convertedOrNull(bisection.cures, std::identity())}}},
          {"pass", convertedOrNull(bisection.pass, passJson)},
          {"location", convertedOrNull(bisection.place, placeJson)},
          {"versions", convertedOrNull(bisection.versions, versionsJson)},
          {"workaround", workaroundJson(bisection)},
          {"dumps", dumps},
          {"notes", bisection.notes},
          {"trials", bisection.builds}};
}

} // namespace wrongcode
