// Writes a detected build as a manifest.
#include "kernel/detection/detection.h"
#include "support/json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

std::string wordsAsJson(const Args &words) {
  Strings quoted;
  for (const std::string &word : words)
    quoted.push_back(compactJson(word));
  return "[" + join(quoted, ", ") + "]";
}

} // namespace

std::string manifestText(const DetectedBuild &detected, const fs::path &directory) {
  Strings commands;
  for (const Args &command : detected.build)
    commands.push_back(wordsAsJson(command));
  Strings entries = {"\"directory\": " + compactJson(directory.string())};
  if (!commands.empty())
    entries.push_back("\"build\": " +
                      (commands.size() == 1 ? commands[0] : "[\n    " + join(commands, ",\n    ") + "\n  ]"));
  entries.push_back("\"run\": " + wordsAsJson(detected.run));
  if (!detected.environment.empty())
    entries.push_back("\"env\": " + wordsAsJson(detected.environment));
  if (!detected.comparesOutput)
    entries.emplace_back(R"("compare": "status")");
  return fmt::format("{{\n  {}\n}}\n", join(entries, ",\n  "));
}

} // namespace wrongcode
