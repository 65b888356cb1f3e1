#include "support/fortran_lexer.h"

#include <cctype>

namespace wrongcode {
namespace {

bool isFortranNameCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

class FortranSplitter {
public:
  FortranSplitter(std::string_view source, FortranForm form) : source(source), form(form) {}

  FortranText go() {
    for (std::string_view line : split(withoutByteOrderMark(source), '\n')) {
      ++number;
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      const size_t first = line.find_first_not_of(" \t\f");
      if (first == std::string_view::npos)
        continue;
      const bool isContinuationMark = form.isFixed && first == MarkColumn;
      if (line[first] == '#' && !isContinuationMark)
        result.preprocessorLines.push_back({number, trim(line.substr(first + 1))});
      else if ((line[first] == '!' && !isContinuationMark) ||
               (form.isFixed && contains(std::string_view("cC*"), line[0])))
        result.comments.push_back({number, line.substr(first + 1)});
      else
        form.isFixed ? readFixed(line) : readFree(line.substr(first));
    }
    finish();
    return std::move(result);
  }

private:
  static constexpr size_t MarkColumn = 5;

  void readFixed(std::string_view line) {
    const size_t tab = line.substr(0, MarkColumn + 1).find('\t');
    const bool hasTab = tab != std::string_view::npos;
    const size_t mark = hasTab ? tab + 1 : MarkColumn;
    const bool continues =
        mark < line.size() && line[mark] != '0' &&
        (hasTab ? std::isdigit(static_cast<unsigned char>(line[mark])) != 0 : line[mark] != ' ');
    const size_t start = std::min(hasTab && !continues ? mark : mark + 1, line.size());
    if (!continues) {
      finish();
      open.label = trim(line.substr(0, std::min(tab, MarkColumn)));
    }
    read(line.substr(start, form.lastColumn - MarkColumn - 1), continues ? line.data() : line.data() + start);
  }

  void readFree(std::string_view line) {
    const char *start = line.data();
    if (!isContinued) {
      finish();
      line = takeLabel(line);
      start = line.data();
    } else if (line.starts_with('&')) {
      line.remove_prefix(1);
    } else {
      open.text += ' ';
    }
    isContinued = false;
    read(line, start);
  }

  std::string_view takeLabel(std::string_view line) {
    line = trim(line);
    const size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    open.label = line.substr(0, digits);
    return line.substr(std::min(line.find_first_not_of(" \t", digits), line.size()));
  }

  void read(std::string_view line, const char *start) {
    open.firstLine = open.starts.empty() ? number : open.firstLine;
    open.lastLine = number;
    open.starts.push_back(static_cast<size_t>(start - source.data()));
    for (size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      if (c == '&' && !form.isFixed) {
        const std::string_view rest = trim(line.substr(i + 1));
        isContinued = rest.empty() || (quote == 0 && rest.starts_with('!'));
        if (isContinued)
          return;
      }
      if (quote == 0 && c == '!')
        return;
      if (quote == 0 && c == ';') {
        open.sharesLine = true;
        finish();
        line = takeLabel(line.substr(i + 1));
        open = {.label = open.label, .firstLine = number, .lastLine = number, .sharesLine = true};
        open.starts = {static_cast<size_t>(line.data() - source.data())};
        i = std::string_view::npos;
      } else {
        add(c);
      }
    }
  }

  void add(char c) {
    open.text += c;
    if ((quote == 0 && c != ' ' && c != '\t') || c == quote)
      open.code += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (c == '\'' || c == '"')
      quote = quote == 0 ? c : quote == c ? '\0' : quote;
  }

  void finish() {
    open.text = trim(open.text);
    if (!open.code.empty())
      result.statements.push_back(std::move(open));
    open = {};
    quote = 0;
  }

  std::string_view source;
  FortranForm form;
  FortranText result;
  FortranStatement open;
  size_t number = 0;
  char quote = 0;
  bool isContinued = false;
};

} // namespace

FortranText splitFortran(std::string_view source, FortranForm form) {
  return FortranSplitter(source, form).go();
}

Strings fortranNames(std::string_view text) {
  Strings names;
  for (size_t i = 0; i < text.size();) {
    size_t end = i + 1;
    if (text[i] == '\'' || text[i] == '"') {
      end = std::min(text.find(text[i], end), text.size()) + 1;
    } else if (isFortranNameCharacter(text[i])) {
      while (end < text.size() && isFortranNameCharacter(text[end]))
        ++end;
      if (std::isalpha(static_cast<unsigned char>(text[i])) != 0)
        names.push_back(lowerCase(text.substr(i, end - i)));
    }
    i = end;
  }
  return names;
}

size_t findAtTopLevel(std::string_view text, char wanted, size_t from) {
  int depth = 0;
  for (size_t i = from; i < text.size(); ++i) {
    const char c = text[i];
    if (depth == 0 && c == wanted)
      return i;
    if (c == '\'' || c == '"')
      i = std::min(text.find(c, i + 1), text.size());
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
  }
  return std::string_view::npos;
}

} // namespace wrongcode
