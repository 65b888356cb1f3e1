#pragma once

#include "support/files.h"

#include <nlohmann/json_fwd.hpp>

namespace wrongcode {

using Json = nlohmann::ordered_json;

struct JsonRules {
  uint64_t largest = MiB;
  bool comments = true;
};

/// Reads a file that people edit: an object of at most 64 levels, with no key twice.
Json readJsonObject(const fs::path &path, std::string_view what, JsonRules rules = {});

/// The entry of `known` that `key` spells, in any letter case and with '-' or '_'. Throws if there is none.
std::string knownKey(std::string_view key, const Strings &known, std::string_view what = "key");

/// The value of `key`, which is one string or number, or a list of them.
Args jsonWords(const Json &value, std::string_view key);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string compactJson(const Json &value);

/// The same, for an enumeration whose names these are, in its order.
template <class Enum> Enum parseEnum(std::string_view name, const Strings &names, std::string_view what) {
  const auto exact = std::ranges::find(names, name);
  return static_cast<Enum>(
      (exact != names.end() ? exact : std::ranges::find(names, knownKey(name, names, what))) - names.begin());
}

} // namespace wrongcode
