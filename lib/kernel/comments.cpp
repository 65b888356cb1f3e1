#include "kernel/comments.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr size_t Nowhere = std::string_view::npos;

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string_view wordBefore(std::string_view source, size_t at) {
  size_t start = at;
  while (start > 0 && at - start < 64 && isWordCharacter(source[start - 1]))
    --start;
  return source.substr(start, at - start);
}

/// Just past the literal whose quote is at `at`.
size_t endOfLiteral(std::string_view source, size_t at) {
  const char quote = source[at];
  const std::string_view prefix = wordBefore(source, at);
  if (quote == '\'' && !prefix.empty() && !contains(Words{"L", "u", "U", "u8"}, prefix))
    return at + 1; // 1'000
  if (quote == '"' && contains(Words{"R", "LR", "uR", "UR", "u8R"}, prefix)) {
    const std::string_view rest = source.substr(at + 1, 17);
    const std::string closing = fmt::format("){}\"", rest.substr(0, rest.find('(')));
    const size_t end = source.find(closing, at);
    return end == Nowhere ? source.size() : end + closing.size();
  }
  for (++at; at < source.size() && source[at] != quote && source[at] != '\n'; ++at)
    at += source[at] == '\\' ? 1 : 0;
  return std::min(at + 1, source.size());
}

/// Follows #if and its kin as far as that takes no macro's value.
class Conditionals {
public:
  enum Truth : uint8_t { Never, Maybe, Always };

  /// `line` follows a `#`, and has no comments.
  void read(std::string_view line) {
    line = trim(line);
    const auto length = static_cast<size_t>(std::ranges::find_if_not(line, isWordCharacter) - line.begin());
    const std::string_view name = line.substr(0, length);
    if (name == "if" || name == "ifdef" || name == "ifndef")
      open.push_back({truth(), Never, Never});
    if (open.empty())
      return;
    if (name == "endif")
      open.pop_back();
    else if (name == "else")
      enterBranch(Always);
    else if (name.starts_with("if") || name.starts_with("elif"))
      enterBranch(name.ends_with("def") ? Maybe : truthOf(line.substr(length)));
  }

  [[nodiscard]] Truth truth() const {
    return open.empty() ? Always : std::min(open.back().outer, open.back().branch);
  }

private:
  struct Group {
    Truth outer;
    Truth branch;
    Truth taken; ///< Whether this branch or an earlier one is.
  };

  static Truth truthOf(std::string_view condition) {
    std::string bare(condition);
    std::erase_if(bare, [](char c) { return contains(std::string_view("() \t\r"), c); });
    if (bare == "false" || bare == "!1" || (bare.starts_with("0&&") && !hasText(bare, "||")))
      return Never;
    const auto number = parseNumber<int>(bare);
    if (!number)
      return Maybe;
    return *number == 0 ? Never : Always;
  }

  void enterBranch(Truth condition) {
    Group &group = open.back();
    group.branch = std::min(condition, static_cast<Truth>(Always - group.taken));
    group.taken = std::max(group.taken, condition);
  }

  std::vector<Group> open;
};

class CommentLexer {
public:
  explicit CommentLexer(std::string_view source) : source(withoutByteOrderMark(source)) {}

  std::vector<Comment> comments;
  std::string rest;

  CommentLexer &go() {
    while (at < source.size()) {
      const char c = source[at];
      if (const size_t length = spliceAt(at); length > 0) {
        moveTo(at + length);
      } else if (source.substr(at, 2) == "//" || source.substr(at, 2) == "/*") {
        readComment();
        rest += ' ';
      } else if (c == '\n' || c == '\r') {
        endLine();
        rest += '\n';
      } else {
        const size_t end = c == '"' || c == '\'' ? endOfLiteral(source, at) : at + 1;
        if (code.empty() ? !trim(source.substr(at, 1)).empty() : code[0] == '#')
          code += source.substr(at, end - at);
        if (conditionals.truth() != Conditionals::Never)
          rest.append(std::min<size_t>(end - at, 2), c);
        moveTo(end);
      }
    }
    return *this;
  }

private:
  /// The length of a backslash and the line's end after it; 0 if there is none.
  [[nodiscard]] size_t spliceAt(size_t place) const {
    if (source.substr(place, 2) == "\\\n")
      return 2;
    return source.substr(place, 3) == "\\\r\n" ? 3 : 0;
  }

  void moveTo(size_t end) {
    end = std::min(end, source.size());
    line += static_cast<size_t>(std::ranges::count(source.substr(at, end - at), '\n'));
    at = end;
  }

  void endLine() {
    if (code.starts_with('#'))
      conditionals.read(std::string_view(code).substr(1));
    code.clear();
    moveTo(at + 1);
  }

  void readComment() {
    const bool isBlock = source[at + 1] == '*';
    size_t end = isBlock ? std::min(source.find("*/", at + 2), source.size()) : at;
    while (!isBlock && end < source.size() && source[end] != '\n' && source[end] != '\r')
      end += std::max<size_t>(1, spliceAt(end));
    size_t number = line;
    for (std::string_view text : split(source.substr(at + 2, end - at - 2), '\n')) {
      // Only the marks of this comment go: one within it has been commented out.
      if (number == line)
        text.remove_prefix(std::min(text.find_first_not_of(isBlock ? "*!<" : "/!<"), text.size()));
      else if (isBlock)
        text.remove_prefix(std::min(text.find_first_not_of(" \t*"), text.size()));
      else
        text = trim(text).starts_with("//") ? trim(text).substr(2) : text;
      if (conditionals.truth() != Conditionals::Never)
        comments.push_back({number, trim(text), conditionals.truth() == Conditionals::Maybe});
      ++number;
    }
    moveTo(end + (isBlock ? 2 : 0));
  }

  std::string_view source;
  size_t at = 0;
  size_t line = 1;
  std::string code; ///< Of this line: all of a preprocessor directive, or else its first token.
  Conditionals conditionals;
};

} // namespace

std::vector<Comment> commentLines(std::string_view source) { return CommentLexer(source).go().comments; }

std::string codeOf(std::string_view source) { return CommentLexer(source).go().rest; }

std::vector<Comment> wholeLineComments(std::string_view source, char mark) {
  std::vector<Comment> comments;
  std::string_view openString;
  size_t number = 0;
  for (std::string_view line : split(withoutByteOrderMark(source), '\n')) {
    ++number;
    line = trim(line);
    if (openString.empty() && line.starts_with(mark)) {
      comments.push_back({number, trim(line.substr(std::min(line.find_first_not_of(mark), line.size())))});
      continue;
    }
    for (size_t at = 0; mark == '#' && at < line.size(); ++at)
      if (const std::string_view quotes = line.substr(at, 3);
          openString.empty() ? quotes == R"(""")" || quotes == "'''" : quotes == openString) {
        openString = openString.empty() ? quotes : "";
        at += 2;
      } else if (openString.empty() && line[at] == mark) {
        break;
      } else if (openString.empty() && (line[at] == '"' || line[at] == '\'')) {
        at = std::min(line.find(line[at], at + 1), line.size());
      }
  }
  return comments;
}

} // namespace wrongcode
