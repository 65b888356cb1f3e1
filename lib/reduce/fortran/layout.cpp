#include "reduce/fortran/layout.h"

#include "reduce/fortran/constructs.h"
#include "support/pattern.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// The statement in lower case, cut at each place outside a string where a line may end.
Strings piecesOf(std::string_view text) {
  Strings pieces(1);
  char quote = 0;
  for (const char letter : text) {
    if (letter == '\'' || letter == '"')
      quote = quote == 0 ? letter : quote == letter ? '\0' : quote;
    if (quote == 0 && letter == ' ' && pieces.back().empty() && pieces.size() > 1) {
      if (std::string &previous = pieces[pieces.size() - 2]; !previous.ends_with(' '))
        previous += ' ';
      continue;
    }
    pieces.back() +=
        quote == 0 ? static_cast<char>(std::tolower(static_cast<unsigned char>(letter))) : letter;
    if (quote == 0 && (letter == ' ' || letter == ','))
      pieces.emplace_back();
  }
  return pieces;
}

std::string inFreeForm(const FortranStatement &statement, size_t depth) {
  constexpr size_t width = 80;
  constexpr size_t widest = 130;
  std::string lines;
  std::string line = fmt::format("{:{}}", statement.label + (statement.label.empty() ? "" : " "), 2 * depth);
  bool isFirst = true;
  for (const std::string &piece : piecesOf(statement.text)) {
    if (!std::exchange(isFirst, false) && !piece.empty() && line.size() + piece.size() > width)
      lines += std::exchange(line, std::string(2 * depth + 4, ' ')) + "&\n";
    for (line += piece; line.size() > widest; line = fmt::format("&{}", line.substr(widest - 1)))
      lines += fmt::format("{:.{}}&\n", line, widest - 1);
  }
  return lines + line + "\n";
}

/// Fixed form ignores the & in column 73, and free form takes the one in column 6.
std::string inBothForms(const FortranStatement &statement, size_t depth) {
  constexpr size_t width = 66;
  const std::string text = std::string(2 * depth, ' ') + join(piecesOf(statement.text), "");
  Strings parts;
  for (size_t at = 0; at < text.size(); at += width)
    parts.push_back(text.substr(at, width));
  return fmt::format("{:>5} {}\n", statement.label, join(parts, "&\n     &"));
}

} // namespace

std::string laidOut(std::string_view source, FortranForm form, FortranLayout layout) {
  constexpr size_t deepest = 12;
  static const Pattern directive(R"(\A(?i:\$(omp|acc)?[ &]|(gcc|dir)\$))");
  const FortranFile file = readFortran(source, form);
  std::vector<size_t> depths(file.statements.size());
  for (const FortranConstruct &construct : constructsOf(file)) {
    for (size_t i = construct.first + 1; i < construct.last; ++i)
      ++depths[i];
    for (const size_t divider : construct.dividers)
      depths[divider] -= divider > construct.first && divider < construct.last ? 1 : 0;
  }
  std::map<size_t, std::string> byLine;
  for (const FortranNote &comment : splitFortran(source, form).comments)
    if (directive.occursIn(std::string(comment.text)))
      byLine[comment.line] = fmt::format("!{}\n", comment.text);
  for (size_t i = 0; i < file.statements.size(); ++i)
    byLine[file.statements[i].firstLine] += (layout == FortranLayout::Free ? inFreeForm : inBothForms)(
        file.statements[i], std::min(depths[i], deepest));
  std::string text;
  for (const auto &[line, lines] : byLine)
    text += lines;
  return text;
}

} // namespace wrongcode
