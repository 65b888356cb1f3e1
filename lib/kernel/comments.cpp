#include "kernel/comments.h"

#include "support/c_lexer.h"
#include "toolchain/fortran/program_units.h"

namespace wrongcode {
namespace {

/// Follows #if and its kin as far as that takes no macro's value.
class Conditionals {
public:
  enum Truth : uint8_t { Never, Maybe, Always };

  /// `line` follows a `#`, and has no comments.
  void read(std::string_view line) {
    line = trim(line);
    const std::string_view name = line.empty() ? line : takeCToken(line).text;
    if (name == "if" || name == "ifdef" || name == "ifndef")
      open.push_back({truth(), Never, Never});
    if (open.empty())
      return;
    if (name == "endif")
      open.pop_back();
    else if (name == "else")
      enterBranch(Always);
    else if (name.starts_with("if") || name.starts_with("elif"))
      enterBranch(name.ends_with("def") ? Maybe : truthOf(line));
  }

  [[nodiscard]] Truth truth() const {
    return open.empty() ? Always : std::min(open.back().outer, open.back().branch);
  }

private:
  struct IfGroup {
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
    IfGroup &group = open.back();
    group.branch = std::min(condition, static_cast<Truth>(Always - group.taken));
    group.taken = std::max(group.taken, condition);
  }

  std::vector<IfGroup> open;
};

/// Gives each token that no `#if 0` hides, with its line and whether it depends on macros.
template <class Visit> void forEachLiveToken(std::string_view source, Visit visit) {
  Conditionals conditionals;
  std::string start; // of this line: all of a preprocessor directive, or else its first token
  size_t line = 1;
  for (std::string_view rest = withoutByteOrderMark(source); !rest.empty();) {
    const CToken token = takeCToken(rest);
    if (conditionals.truth() != Conditionals::Never)
      visit(token, line, conditionals.truth() == Conditionals::Maybe);
    line += static_cast<size_t>(std::ranges::count(token.text, '\n'));
    if (token.type == CToken::LineEnd && start.starts_with('#'))
      conditionals.read(std::string_view(start).substr(1));
    if (token.type == CToken::LineEnd)
      start.clear();
    else if (token.type != CToken::Comment && token.type != CToken::Splice &&
             (start.empty() ? token.type != CToken::Blanks : start[0] == '#'))
      start += token.text;
  }
}

void addLinesOf(std::string_view comment, size_t firstLine, bool isConditional, std::vector<Comment> &lines) {
  const bool isBlock = comment[1] == '*';
  comment.remove_prefix(2);
  comment.remove_suffix(isBlock && comment.ends_with("*/") ? 2 : 0);
  size_t number = firstLine;
  for (std::string_view text : split(comment, '\n')) {
    // Only the marks of this comment go: one within it has been commented out.
    if (number == firstLine)
      text.remove_prefix(std::min(text.find_first_not_of(isBlock ? "*!<" : "/!<"), text.size()));
    else if (isBlock)
      text.remove_prefix(std::min(text.find_first_not_of(" \t*"), text.size()));
    else
      text = trim(text).starts_with("//") ? trim(text).substr(2) : text;
    lines.push_back({number++, trim(text), isConditional});
  }
}

std::vector<Comment> fortranComments(std::string_view source, FortranForm form) {
  const FortranText text = splitFortran(source, form);
  Conditionals conditionals;
  auto directive = text.preprocessorLines.begin();
  std::vector<Comment> comments;
  for (const FortranNote &comment : text.comments) {
    for (; directive != text.preprocessorLines.end() && directive->line < comment.line; ++directive)
      conditionals.read(directive->text);
    if (conditionals.truth() != Conditionals::Never)
      comments.push_back({comment.line, trim(comment.text), conditionals.truth() == Conditionals::Maybe});
  }
  return comments;
}

} // namespace

std::vector<Comment> commentsOf(std::string_view source, const fs::path &file, Language language) {
  if (language == Language::Fortran)
    return fortranComments(source, fortranFormOf(file, {}));
  const std::string_view mark = infoOf(language).lineComment;
  return mark == "//" ? commentLines(source) : wholeLineComments(source, mark[0]);
}

std::vector<Comment> commentLines(std::string_view source) {
  std::vector<Comment> lines;
  forEachLiveToken(source, [&](const CToken &token, size_t line, bool isConditional) {
    if (token.type == CToken::Comment)
      addLinesOf(token.text, line, isConditional, lines);
  });
  return lines;
}

std::string codeOf(std::string_view source) {
  std::string code;
  forEachLiveToken(source, [&](const CToken &token, size_t, bool) {
    if (token.type == CToken::Comment)
      code += ' ';
    else if (token.type != CToken::Splice)
      code += token.type == CToken::Literal ? "\"\"" : token.text;
  });
  return code;
}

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
