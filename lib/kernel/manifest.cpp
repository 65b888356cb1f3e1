#include "kernel/manifest.h"

#include "support/error.h"
#include "support/json.h"
#include "support/shell.h"

#include <array>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// `{"A": "1"}` is another way to write `["A=1"]`.
Strings valuesOf(const std::string &key, const Json &value) {
  if (key == "flags")
    return {join(jsonWords(value, key), " ")};
  if (key == "stress" && value.is_boolean())
    return {value == true ? "on" : "off"};
  if (!value.is_object() || (key != "env" && key != "tolerance"))
    return jsonWords(value, key);
  Strings pairs;
  for (const auto &[name, item] : value.items())
    pairs.push_back(name + "=" + join(jsonWords(item, name), " "));
  return pairs;
}

/// One command is a list of words, or a string of them; several are a list of lists, or joined by "&&".
std::vector<Args> commandsIn(const std::string &key, const Json &value) {
  constexpr std::array needShell = {"|", "||", ";", "&", "<", ">", ">>", "2>", "2>&1"};
  const bool isList = value.is_array() && std::ranges::any_of(value, &Json::is_array);
  std::vector<Args> commands;
  for (const Json &one : isList ? value : Json::array({value})) {
    const Args words = jsonWords(one, key);
    if (one.is_string() && hasText(trim(words[0]), "\n"))
      throw Error(
          "'{}' is not given to a shell, so a new line starts no command there; join commands with &&", key);
    commands.emplace_back();
    for (const std::string &word : one.is_string() ? splitWords(words[0]) : words) {
      if (one.is_string() && contains(needShell, word))
        throw Error(R"('{}' is not given to a shell, so '{}' means nothing there; write ["sh", "-c", "..."])",
                    key, word);
      if (word == "&&")
        commands.emplace_back();
      else
        commands.back().push_back(word);
    }
  }
  std::erase(commands, Args());
  for (const Args &command : commands)
    if (command[0] == "cd" ||
        (hasText(command[0], " ") && !command[0].starts_with('.') && !command[0].starts_with('/')))
      throw Error(
          R"('{}' is no program. A command is a list of words, which starts in the project's directory: )"
          R"("{}": [["cmake", "-B", "build"], ["make", "-C", "build"]])",
          command[0], key);
  return commands;
}

void setProjectKey(Project &project, const std::string &key, const Json &value, const fs::path &folder) {
  if (key == "directory") {
    const fs::path directory = absoluteFrom(folder, join(jsonWords(value, key), " "));
    if (!fs::is_directory(directory))
      throw Error("the directory {} {}", displayPath(directory),
                  fs::exists(directory) ? "is not a folder" : "does not exist");
    project.directory = fs::canonical(directory);
  } else if (key == "results") {
    for (const std::string &word : jsonWords(value, key))
      if (const fs::path name = fs::path(word).lexically_normal();
          word.empty() || name.is_absolute() || *name.begin() == "..")
        throw Error(
            "the results '{}' must name files within the project's directory, such as build/junit.xml", word);
      else
        project.resultFiles.push_back(name);
  } else if (key == "build") {
    project.build = commandsIn(key, value);
  } else if (const std::vector<Args> commands = commandsIn(key, value); commands.size() == 1) {
    project.run = commands[0];
  } else {
    throw Error(R"('run' is one command; for several, write ["sh", "-c", "..."])");
  }
}

Manifest parseManifest(const Json &document, const fs::path &folder) {
  Manifest manifest;
  for (const auto &[written, value] : document.items()) {
    const Strings projectKeys = {"directory", "build", "run", "results"};
    const std::string key =
        knownKey(written, Strings{"sources", "entry", "description", "$schema"} + projectKeys + optionKeys());
    if (contains(projectKeys, key)) {
      manifest.project = manifest.project.value_or(Project{fs::canonical(folder), {}, {}});
      setProjectKey(*manifest.project, key, value, folder);
      continue;
    }
    for (const std::string &word : valuesOf(key, value))
      if (key == "sources")
        addOnce(manifest.sources, absoluteFrom(folder, word));
      else if (key == "entry")
        manifest.entries.push_back(word.substr(word.starts_with('@') ? 1 : 0));
      else
        manifest.settings.push_back({key, word, folder});
  }
  if (manifest.project && !manifest.sources.empty())
    throw Error("a manifest has either its sources, or a project's directory, build and run");
  if (manifest.project && manifest.project->run.empty())
    throw Error(R"(a project needs the command that tests it: "run": ["make", "check"])");
  if (!manifest.project && manifest.sources.empty())
    throw Error(R"(a manifest needs its sources: {{"sources": ["main.c", "sum.c"]}}; or, for a project, )"
                R"({{"directory": ".", "build": ["make"], "run": ["./check"]}})");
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
