#include "kernel/directives.h"

#include "kernel/comments.h"
#include "support/error.h"
#include "support/json.h"
#include "support/shell.h"

#include <array>

namespace wrongcode {
namespace {

/// Editors and web pages put these in place of a space, or between letters.
std::string withPlainSpaces(std::string_view comment) {
  constexpr std::array spaces = {"\u00a0", "\u2002", "\u2003", "\u2007", "\u2009", "\u202f", "\u3000"};
  std::string text = replaceAll(replaceAll(std::string(comment), "\u200b", ""), "\ufeff", "");
  for (const char *space : spaces)
    text = replaceAll(std::move(text), space, " ");
  return std::string(trim(text));
}

/// What follows "wrongcode:", if the comment starts so.
std::optional<std::string> directiveIn(std::string_view comment) {
  constexpr std::string_view name = "wrongcode";
  if (lowerCase(comment.substr(0, name.size())) != name ||
      !trim(comment.substr(name.size())).starts_with(':'))
    return std::nullopt;
  return std::string(trim(comment.substr(comment.find(':') + 1)));
}

/// Whether a comment is a key with something like "wrongcode:" before it.
bool isNearMiss(std::string_view comment) {
  constexpr std::string_view name = "wrongcode";
  constexpr size_t longestStart = 20;
  const std::string text = lowerCase(comment.substr(0, 2 * longestStart));
  if (text.starts_with('/') || text.starts_with("# ") || text.starts_with("; ") || text.starts_with('`'))
    return false; // commented out, or quoted
  const auto isLetter = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string letters;
  for (size_t at = 0; at < std::min(text.size(), longestStart); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    const std::string word(rest.begin(), std::ranges::find_if_not(rest, isLetter));
    // "Wrong code: output differs" is prose, so with a space in the name the rest must be as short as a directive.
    const bool isName = letters == name && hasText(text, name);
    const bool isLikeName =
        hasText(text.substr(0, at), ":") && editDistance(letters, name) <= 2 &&
        (!hasText(trim(text.substr(0, text.find(':'))), " ") || split(rest, ' ').size() <= 2);
    const auto fits = [&](const std::string &key) {
      // "wrongcode compares ..." is prose too.
      const bool isVerb = word == key + "s" && split(rest, ' ').size() > 2;
      return word == key || (isName && !isVerb && word.size() > 3 && editDistance(word, key) <= 1);
    };
    if (at > 0 && !isLetter(text[at - 1]) && (isName || isLikeName) &&
        std::ranges::any_of(optionKeys(), fits))
      return true;
    if (isLetter(text[at]))
      letters += text[at];
  }
  return false;
}

/// `text` is what follows "wrongcode:".
std::vector<Setting> parseDirective(std::string_view text, const fs::path &folder) {
  const size_t end = std::min(text.find_first_of(" \t=:"), text.size());
  const std::string key = knownKey(text.substr(0, end), optionKeys(), "directive");
  std::string_view value = trim(text.substr(end));
  if (value.starts_with('=') || value.starts_with(':'))
    value = trim(value.substr(1));
  if (key != "ignore") // a comment on the directive itself
    value = trim(value.substr(0, std::min(value.find(" // "), value.find(" ! "))));
  if (value.empty())
    throw Error("the directive '{}' lacks its value", key);
  if (!contains(Strings{"arg", "env", "input", "output", "stdin"}, key))
    return {{key, std::string(value), folder}};
  std::vector<Setting> settings;
  for (const std::string &word : splitWords(value))
    settings.push_back({key, word, folder});
  return settings;
}

} // namespace

std::vector<Setting> readDirectives(std::string_view source, const fs::path &file, Language language) {
  std::vector<Setting> settings;
  for (const auto &[line, comment, isConditional] : commentsOf(source, file, language)) {
    const std::string text = withPlainSpaces(comment);
    const auto directive = directiveIn(text);
    if (!directive && !isNearMiss(text))
      continue;
    try {
      if (!directive)
        throw Error("this is nearly a directive; write 'wrongcode: KEY VALUE', or reword the comment");
      if (isConditional)
        throw Error("a directive applies to every build, so it cannot stand under #if; move it to the top of "
                    "the file");
      const auto parsed = parseDirective(*directive, file.parent_path());
      KernelOptions trial; // a bad value is reported here, where its line is known
      applySettings(trial, parsed);
      append(settings, parsed);
    } catch (const Error &error) {
      throw Error("{}:{}: {}", displayPath(file), line, error.what());
    }
  }
  return settings;
}

Strings directiveTexts(const fs::path &file) {
  const std::string source = tryReadFile(file).value_or("");
  Strings texts;
  if (hasText(lowerCase(source), "wrongcode"))
    for (const Comment &comment : commentsOf(source, file, languageOf(file).value_or(Language::Cxx)))
      if (const auto text = directiveIn(withPlainSpaces(comment.text)))
        texts.push_back(*text);
  return texts;
}

} // namespace wrongcode
