#include "support/shell.h"

#include "support/error.h"

namespace wrongcode {

Args splitWords(std::string_view text) {
  Args words;
  bool inWord = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true))
      words.emplace_back();
    const bool escapes = c == '\\' && i + 1 < text.size() &&
                         (quote == 0 || (quote == '"' && contains(std::string_view("\"\\$`"), text[i + 1])));
    if (escapes)
      words.back() += text[++i];
    else if (quote == 0 && (c == '"' || c == '\''))
      quote = c;
    else if (quote != 0 && c == quote)
      quote = 0;
    else
      words.back() += c;
  }
  if (quote != 0)
    throw Error("a quote is not closed in: {}", abbreviate(text, 200));
  return words;
}

std::string shellQuote(std::string_view word) {
  const auto isPlain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || contains(std::string_view("+,-./:=@_%"), c);
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain))
    return std::string(word);
  if (printable(word) == word && !hasText(word, "\n"))
    return "'" + replaceAll(std::string(word), "'", "'\\''") + "'";
  const std::string escaped = replaceAll(replaceAll(std::string(word), "\\", "\\\\"), "'", "\\'");
  return "$'" + replaceAll(printable(escaped), "\n", "\\n") + "'";
}

std::string shellJoin(const Args &words) {
  Strings quoted(words.size());
  std::ranges::transform(words, quoted.begin(), shellQuote);
  return join(quoted, " ");
}

} // namespace wrongcode
