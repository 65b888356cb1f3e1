#include "report/json/known_bugs.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

Json testedFlagsJson(const TestedFlags &tested) {
  return {{"flags", tested.flags}, {"remaining", tested.remaining}};
}

TestedFlags testedFlagsFrom(const Json &json) { return {json.at("flags"), json.at("remaining")}; }

} // namespace

Json knownAsJson(const std::optional<KnownAs> &bug) {
  return bug ? Json{{"kernel", bug->kernel},
                    {"title", bug->title},
                    {"report", bug->report.empty() ? Json() : Json(bug->report)},
                    {"same_as_report", bug->isSameAsReport},
                    {"evidence", bug->evidence}}
             : Json();
}

std::optional<KnownAs> knownAsFrom(const Json &json) {
  if (json.is_null())
    return std::nullopt;
  return KnownAs{json.at("kernel"), json.at("title"),
                 json.at("report").is_null() ? "" : json.at("report").get<std::string>(),
                 json.at("same_as_report"), json.at("evidence")};
}

Json workaroundsJson(const KnownBugsWorkaround &workaround) {
  Json json = {{"toolchain", workaround.toolchain}};
  json.update(testedFlagsJson(workaround.best));
  json["at_same_level"] = workaround.atSameLevel ? testedFlagsJson(*workaround.atSameLevel) : Json();
  return json;
}

KnownBugsWorkaround workaroundsFrom(const Json &json) {
  const Json &other = json.at("at_same_level");
  return {json.at("toolchain"), testedFlagsFrom(json),
          other.is_null() ? std::nullopt : std::optional(testedFlagsFrom(other))};
}

Json commonWorkaroundJson(const std::vector<KnownBugsWorkaround> &workarounds) {
  const Args first = workarounds.empty() ? Args() : workarounds[0].best.flags;
  return std::ranges::all_of(workarounds,
                             [&](const KnownBugsWorkaround &one) { return one.best.flags == first; })
             ? Json(first)
             : Json();
}

} // namespace wrongcode
