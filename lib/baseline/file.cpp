// Reads and writes a baseline's JSON.
#include "baseline/baseline.h"
#include "support/error.h"
#include "toolchain/devices.h"
#include "toolchain/target.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

Baseline baselineFrom(const Json &document) {
  const Json *entries = nullptr;
  for (const auto &[written, value] : document.items()) {
    const std::string key = knownKey(written, {"schema_version", "entries"});
    if (key == "schema_version" && value != 1)
      throw Error("its schema_version is {}; this wrongcode reads 1", abbreviate(value.dump(), 40));
    entries = key == "entries" ? &value : entries;
  }
  if (entries == nullptr || !entries->is_array())
    throw Error(R"(a baseline is {{"schema_version": 1, "entries": [...]}})");
  Baseline baseline;
  for (const Json &entry : *entries)
    try {
      baseline.push_back(entryFrom(entry));
    } catch (const Error &error) {
      throw Error("entry {}: {}", baseline.size() + 1, error.what());
    }
  std::ranges::sort(baseline, {}, &BaselineEntry::key);
  if (const auto twice = std::ranges::adjacent_find(baseline, {}, &BaselineEntry::key);
      twice != baseline.end())
    throw Error("it has two entries for {}; keep one", describe(*twice));
  return baseline;
}

} // namespace

Json entryJson(const BaselineEntry &entry) {
  Json json = {{"kernel", entry.kernel},
               {"family", entry.family},
               {"target", entry.target},
               {"verdict", toString(entry.verdict)},
               {"kind", entry.kind.empty() ? Json() : Json(entry.kind)}};
  if (entry.function)
    json["function"] = *entry.function;
  if (entry.file)
    json["file"] = *entry.file;
  if (entry.tests)
    json["tests"] = *entry.tests;
  if (entry.ulps)
    json["ulps"] = *entry.ulps;
  json["reason"] = entry.reason;
  return json;
}

BaselineEntry entryFrom(const Json &json) {
  if (!json.is_object())
    throw Error("an entry is a JSON object, {{...}}");
  BaselineEntry entry;
  std::map<std::string, std::string> texts;
  for (const auto &[written, value] : json.items()) {
    const std::string key = knownKey(written, {"kernel", "family", "target", "verdict", "kind", "function",
                                               "file", "tests", "ulps", "reason"});
    if (value.is_null())
      continue;
    if (key == "tests") {
      entry.tests = jsonWords(value, key);
      std::ranges::sort(*entry.tests);
      continue;
    }
    if (key == "ulps" ? !value.is_number() || value < 0 : !value.is_string())
      throw Error("'{}' takes {}, not {}", key, key == "ulps" ? "a number of 0 or more" : "a string",
                  abbreviate(value.dump(), 80));
    if (key == "ulps")
      entry.ulps = value.get<double>();
    else
      texts[key] = value;
  }
  for (const char *key : {"kernel", "family", "target", "verdict"})
    if (texts[key].empty())
      throw Error("it lacks its {}", key);
  entry.kernel = fs::path(texts["kernel"]).lexically_normal();
  entry.family = knownKey(texts["family"], familyNames(), "family");
  entry.target =
      lowerCase(texts["target"]) == DeviceTarget ? std::string(DeviceTarget) : parseTarget(texts["target"]);
  entry.verdict = parseVerdict(texts["verdict"]);
  entry.kind = lowerCase(texts["kind"]);
  entry.reason = texts["reason"];
  if (texts.contains("function"))
    entry.function = texts["function"];
  if (texts.contains("file"))
    entry.file = fs::path(texts["file"]).lexically_normal();
  return entry;
}

Baseline readBaseline(const fs::path &file) {
  // An update would lose comments.
  const Json document = readJsonObject(file, "baseline", {.largest = 64 * MiB, .comments = false});
  try {
    return baselineFrom(document);
  } catch (const Error &error) {
    throw Error("{}: {}", displayPath(file), error.what());
  }
}

std::string baselineText(const Baseline &baseline) {
  Strings lines;
  for (const BaselineEntry &entry : baseline) {
    const Json json = entryJson(entry);
    Strings fields;
    for (const auto &[key, value] : json.items())
      fields.push_back(fmt::format(R"("{}": {})", key, compactJson(value)));
    lines.push_back("\n    {" + join(fields, ", ") + "}");
  }
  return fmt::format("{{\n  \"schema_version\": 1,\n  \"entries\": [{}\n  ]\n}}\n", join(lines, ","));
}

} // namespace wrongcode
