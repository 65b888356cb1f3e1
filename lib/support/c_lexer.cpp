#include "support/c_lexer.h"

#include "support/strings.h"

#include <array>

namespace wrongcode {
namespace {

bool isWordByte(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

size_t spliceLength(std::string_view text) {
  return text.starts_with("\\\n") ? 2 : text.starts_with("\\\r\n") ? 3 : 0;
}

size_t lineCommentLength(std::string_view text) {
  size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r')
    end += std::max<size_t>(1, spliceLength(text.substr(end)));
  return end;
}

size_t literalLength(std::string_view text) {
  for (size_t at = 1; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == text[0])
      return at + 1;
    if (text[at] == '\\')
      at += std::max<size_t>(2, spliceLength(text.substr(at))) - 1;
  }
  return 1;
}

std::pair<CToken::Class, size_t> wordOrRawString(std::string_view text) {
  constexpr std::array<std::string_view, 5> rawPrefixes = {"R", "LR", "uR", "UR", "u8R"};
  const bool isNumber = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
  size_t end = 1;
  while (end < text.size() && (isWordByte(text[end]) || (isNumber && text[end] == '\'' &&
                                                         end + 1 < text.size() && isWordByte(text[end + 1]))))
    ++end;
  if (!text.substr(end).starts_with('"') || !contains(rawPrefixes, text.substr(0, end)))
    return {CToken::Word, end};
  const std::string_view delimiter = text.substr(end + 1, 17);
  const std::string closing = ")" + std::string(delimiter.substr(0, delimiter.find('('))) + "\"";
  return {CToken::Literal, std::min(text.find(closing, end), text.size()) + closing.size()};
}

std::pair<CToken::Class, size_t> firstToken(std::string_view text) {
  if (isWordByte(text[0]))
    return wordOrRawString(text);
  if (text[0] == '\n' || text[0] == '\r')
    return {CToken::LineEnd, text.starts_with("\r\n") ? 2 : 1};
  if (const size_t blanks = text.find_first_not_of(" \t\f\v"); blanks > 0)
    return {CToken::Blanks, blanks};
  if (text[0] == '"' || text[0] == '\'')
    return {CToken::Literal, literalLength(text)};
  if (text.starts_with("//"))
    return {CToken::Comment, lineCommentLength(text)};
  if (text.starts_with("/*"))
    return {CToken::Comment, std::min(text.find("*/", 2), text.size()) + 2};
  if (const size_t splice = spliceLength(text); splice > 0)
    return {CToken::Splice, splice};
  return {CToken::Punctuation, 1};
}

} // namespace

CToken takeCToken(std::string_view &rest) {
  const auto [type, length] = firstToken(rest);
  const CToken token{type, rest.substr(0, length)};
  rest.remove_prefix(token.text.size());
  return token;
}

} // namespace wrongcode
