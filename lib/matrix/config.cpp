#include "matrix/config.h"

#include "support/error.h"
#include "support/json.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/runner.h"
#include "toolchain/target.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// An object's values by their known keys.
std::map<std::string, const Json *> fieldsOf(const Json &object, const Strings &known) {
  std::map<std::string, const Json *> fields;
  for (const auto &[key, value] : object.items())
    if (!fields.emplace(knownKey(key, known), &value).second)
      throw Error("the key '{}' appears twice", key);
  return fields;
}

Args someWords(const Json &value, std::string_view key) {
  Args words = jsonWords(value, key);
  if (words.empty())
    throw Error("'{}' is an empty list", key);
  return words;
}

/// A command or a list of flags: one string as a shell would split it, or its words in a list.
std::string commandText(const Json &value, std::string_view key) { return join(jsonWords(value, key), " "); }

bool truthOf(const Json &value, std::string_view key) {
  if (!value.is_boolean())
    throw Error("'{}' takes true or false", key);
  return value.get<bool>();
}

Args flagTexts(const Json &value, std::string_view key) {
  if (!value.is_array() || value.empty())
    return someWords(value, key);
  Strings texts;
  for (const Json &item : value)
    texts.push_back(commandText(item, key));
  return texts;
}

template <class Value, class Parse> void readAxis(Axis<Value> &axis, const Json &value, Parse parse) {
  if (!value.is_object())
    axis.values = parse(value);
  else
    for (const auto &[target, values] : value.items())
      append(axis.byTarget[parseTarget(target)], parse(values));
}

class ConfigReader {
public:
  explicit ConfigReader(fs::path folder) : folder(std::move(folder)) {}

  MatrixSpec read(const Json &document) {
    const auto fields =
        fieldsOf(document, {"cc", "flags", "march", "target", "vector_bits", "flag_sets", "exclude", "runner",
                            "reference_cc", "reference_flags", "common_flags", "require_all",
                            "across_targets", "description", "$schema"});
    if (const auto sets = fields.find("flag_sets"); sets != fields.end())
      readFlagSets(*sets->second);
    for (const auto &[key, value] : fields) {
      readField(key, *value);
      spec.named.insert(key);
    }
    return std::move(spec);
  }

private:
  void readField(const std::string &key, const Json &value) {
    if (key == "cc")
      spec.compilers = parseEach(someWords(value, key),
                                 [&](const std::string &text) { return parseCompiler(text, folder); });
    else if (key == "flags")
      readAxis(spec.flags, value, [&](const Json &values) { return flagSets(values); });
    else if (key == "march")
      readAxis(spec.marches, value,
               [&](const Json &values) { return parseEach(someWords(values, key), parseMarch); });
    else if (key == "target")
      spec.targets = parseEach(someWords(value, key), parseTarget);
    else if (key == "vector_bits")
      spec.vectorBits = parseEach(someWords(value, key), parseVectorBits);
    else if (key == "exclude")
      for (const Json &rule : value.is_array() ? value : Json::array({value}))
        spec.exclusions.push_back(exclusion(rule));
    else if (key == "runner")
      spec.runner =
          parseRunner(value.is_array() ? shellJoin(jsonWords(value, key)) : commandText(value, key), folder);
    else if (key == "reference_cc")
      spec.referenceCompiler = parseCompiler(commandText(value, key), folder);
    else if (key == "reference_flags")
      spec.referenceFlags = parseReferenceFlags(commandText(value, key), folder);
    else if (key == "common_flags")
      spec.commonFlags = userFlags(splitWords(commandText(value, key)), folder);
    else if (key == "require_all")
      spec.requireAll = truthOf(value, key);
    else if (key == "across_targets")
      spec.acrossTargets = truthOf(value, key);
  }

  void readFlagSets(const Json &sets) {
    if (!sets.is_object())
      throw Error(R"('flag_sets' takes names and their flags: {{"strict": "-O1 -fstrict-aliasing"}})");
    for (const auto &[name, flags] : sets.items())
      spec.flagSets[lowerCase(name)] = parseFlagSet({}, commandText(flags, name), folder).flags;
  }

  std::vector<FlagSet> flagSets(const Json &values) {
    return parseEach(flagTexts(values, "flags"),
                     [&](const std::string &text) { return parseFlagSet(spec, text, folder); });
  }

  Exclusion exclusion(const Json &rule) {
    if (!rule.is_object() || rule.empty())
      throw Error(R"('exclude' takes a list of rules such as {{"cc": "clang", "target": "riscv64"}})");
    Exclusion result;
    for (const auto &[key, value] :
         fieldsOf(rule, {"kernel", "cc", "target", "flags", "march", "vector_bits"})) {
      if (key == "kernel")
        result.kernels = someWords(*value, key);
      else if (key == "cc")
        result.compilers = someWords(*value, key);
      else if (key == "target")
        result.targets = parseEach(someWords(*value, key), parseTarget);
      else if (key == "flags")
        result.flags = flagSets(*value);
      else if (key == "march")
        result.marches = parseEach(someWords(*value, key), parseMarch);
      else
        result.vectorBits = parseEach(someWords(*value, key), parseVectorBits);
    }
    return result;
  }

  fs::path folder;
  MatrixSpec spec;
};

} // namespace

fs::path shippedConfig(const std::string &name) { return resourceFolder() / "configs" / (name + ".json"); }

fs::path findConfig(const std::string &nameOrPath) {
  if (fs::exists(nameOrPath) && !fs::is_directory(nameOrPath))
    return absoluteFrom(".", nameOrPath);
  if (nameOrPath.find_first_of("./") != std::string::npos)
    throw Error("the config {} {}", nameOrPath, fs::exists(nameOrPath) ? "is a folder" : "does not exist");
  Strings names;
  for (const auto &entry : fs::directory_iterator(resourceFolder() / "configs"))
    names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return shippedConfig(knownKey(nameOrPath, names, "config"));
}

MatrixSpec readConfig(const fs::path &path) {
  const Json document = readJsonObject(path, "config");
  try {
    MatrixSpec spec = ConfigReader(path.parent_path()).read(document);
    if (isWithin(fs::weakly_canonical(path), fs::weakly_canonical(resourceFolder() / "configs")))
      spec.named.clear();
    return spec;
  } catch (const Error &error) {
    throw Error("{}: {}", displayPath(path), error.what());
  }
}

} // namespace wrongcode
