#include "kernel/manifest.h"

#include "support/error.h"
#include "support/json.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// `{"A": "1"}` is another way to write `["A=1"]`.
Words valuesOf(const std::string &key, const Json &value) {
  if (key == "flags")
    return {join(jsonWords(value, key), " ")};
  if (!value.is_object() || (key != "env" && key != "tolerance"))
    return jsonWords(value, key);
  Words pairs;
  for (const auto &[name, item] : value.items())
    pairs.push_back(name + "=" + join(jsonWords(item, name), " "));
  return pairs;
}

Manifest parseManifest(const Json &document, const fs::path &folder) {
  Manifest manifest;
  for (const auto &[written, value] : document.items()) {
    const std::string key = knownKey(written, Words{"sources", "description", "$schema"} + optionKeys());
    for (const std::string &word : valuesOf(key, value))
      if (key == "sources")
        addOnce(manifest.sources, absoluteFrom(folder, word));
      else
        manifest.settings.push_back({key, word, folder});
  }
  if (manifest.sources.empty())
    throw Error(R"(a manifest needs its sources: {{"sources": ["main.c", "sum.c"]}})");
  for (const fs::path &source : manifest.sources)
    if (!fs::exists(source))
      throw Error("the source {} does not exist", displayPath(source));
  KernelOptions trial; // a bad value is reported here, where its file is known
  applySettings(trial, manifest.settings);
  return manifest;
}

} // namespace

Manifest readManifest(const fs::path &path) {
  const Json document = readJsonObject(path, "manifest");
  try {
    return parseManifest(document, path.parent_path());
  } catch (const Error &error) {
    throw Error("{}: {}", displayPath(path), error.what());
  }
}

} // namespace wrongcode
