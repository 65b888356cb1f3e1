#include "support/json.h"

#include "support/error.h"

#include <nlohmann/json.hpp>
#include <set>

namespace wrongcode {
namespace {

constexpr int DeepestNesting = 64;

std::string normalKey(std::string_view key) { return replaceAll(lowerCase(key), "-", "_"); }

/// Finds what the parser would accept, or report without a place: deep nesting and repeated keys.
class Checker final : public nlohmann::json_sax<Json> {
public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t & /*text*/) override { return true; }
  bool string(string_t & /*value*/) override { return true; }
  bool binary(binary_t & /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return enter(); }
  bool start_array(size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t &name) override {
    if (!keys.back().insert(name).second)
      throw Error("the key '{}' appears twice", abbreviate(name, 80));
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string & /*token*/,
                   const Json::exception &error) override {
    const std::string_view message = error.what();
    throw Error("not valid JSON: {}", abbreviate(message.substr(message.find("] ") + 2), 300));
  }

private:
  bool enter() {
    if (keys.size() == DeepestNesting)
      throw Error("nested deeper than {} levels, the limit", DeepestNesting);
    keys.emplace_back();
    return true;
  }

  bool leave() {
    keys.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys;
};

} // namespace

Json readJsonObject(const fs::path &path, std::string_view what, JsonRules rules) {
  const std::string text = readFile(path, what, rules.largest);
  try {
    Checker checker;
    Json::sax_parse(text, &checker, Json::input_format_t::json, true, true);
    if (!rules.comments && !Json::accept(text))
      throw Error("a {} takes no comments, for they would be lost when it is written again", what);
    // Through the sorted type, for ordered_json takes quadratic time over the keys of one object.
    const auto document = nlohmann::json::parse(text, nullptr, true, true);
    if (!document.is_object())
      throw Error("a {} is a JSON object, {{...}}", what);
    return document;
  } catch (const Error &error) {
    throw Error("{}: {}", displayPath(path), error.what());
  }
}

std::string knownKey(std::string_view key, const Strings &known, std::string_view what) {
  const auto found = std::ranges::find(known, normalKey(key), normalKey);
  if (found == known.end())
    throw Error("unknown {} '{}'; {}", what, abbreviate(key, 80), suggestion(key, known));
  return *found;
}

Args jsonWords(const Json &value, std::string_view key) {
  Args words;
  for (const Json &item : value.is_array() ? value : Json::array({value})) {
    if (!item.is_string() && !item.is_number())
      throw Error("'{}' takes a string or a list of strings, not {}", key, abbreviate(item.dump(), 80));
    words.push_back(item.is_string() ? item.get<std::string>() : item.dump());
    if (words.back().find('\0') != std::string::npos)
      throw Error("'{}' holds a NUL character, which no command can take", key);
  }
  return words;
}

std::string compactJson(const Json &value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace wrongcode
