#include "report/markup.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

/// More backticks than the text has in a row.
std::string fenceFor(std::string_view text, size_t least) {
  size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

} // namespace

std::string withoutCiCommands(std::string_view text, bool startsALine) {
  std::string shown;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool isCommand =
        (startsALine && text.substr(i).starts_with("::")) || text.substr(i).starts_with("##[");
    if (isCommand)
      shown += fmt::format("\\x{:02x}", static_cast<int>(text[i]));
    else
      shown += text[i];
    startsALine = text[i] == '\n' || (startsALine && (text[i] == ' ' || text[i] == '\t'));
  }
  return shown;
}

std::string xmlText(std::string_view text) {
  constexpr std::array<std::pair<const char *, const char *>, 8> escapes = {{{"&", "&amp;"},
                                                                             {"<", "&lt;"},
                                                                             {">", "&gt;"},
                                                                             {"\"", "&quot;"},
                                                                             {"\n", "&#10;"},
                                                                             {"##[", "#&#35;["},
                                                                             {"\uFFFE", "\uFFFD"},
                                                                             {"\uFFFF", "\uFFFD"}}};
  std::string escaped = printable(text);
  for (const auto &[from, to] : escapes)
    escaped = replaceAll(std::move(escaped), from, to);
  return escaped;
}

std::string markdownCode(std::string_view text) {
  const std::string shown = withoutCiCommands(replaceAll(printable(text), "\n", " "), false);
  const std::string fence = fenceFor(shown, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || shown.empty() ? " " : "", shown);
}

std::string markdownBlock(std::string_view text, std::string_view language) {
  return fmt::format("{0}{1}\n{2}\n{0}\n", fenceFor(text, 3), language, printable(text));
}

} // namespace wrongcode
