#include "report/terminal/console.h"

#include "report/markup.h"
#include "support/files.h"

#include <array>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace wrongcode {

Console::Console(std::FILE *stream)
    : stream(stream), terminal(isatty(fileno(stream)) != 0 && environmentValue("TERM") != "dumb"),
      colour(terminal && environmentValue("NO_COLOR").empty()) {
  if (winsize size{}; terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    columns = size.ws_col;
}

Console &Console::write(std::string_view text, Style style) {
  constexpr std::array codes = {0, 1, 2, 31, 32, 33, 36};
  std::string shown = withoutCiCommands(printable(text), lineIsBlank);
  if (const size_t last = shown.find_last_not_of(" \t"); last != std::string::npos)
    lineIsBlank = shown[last] == '\n';
  if (colour && style != Style::Plain)
    shown = fmt::format("\033[{}m{}\033[0m", codes.at(static_cast<size_t>(style)), shown);
  if (stream != nullptr)
    std::fwrite(shown.data(), 1, shown.size(), stream);
  else
    kept += shown;
  return *this;
}

Console &Console::line(std::string_view text, Style style) { return write(text, style).write("\n"); }

Console &Console::indented(size_t margin, std::string_view text, Style style) {
  for (const std::string_view piece : split(text, '\n'))
    write(std::string(margin, ' ')).line(piece, style);
  return *this;
}

Console &Console::paragraph(std::string_view label, std::string_view text, Style labelStyle) {
  const size_t margin = displayWidth(label);
  const size_t room = std::max<size_t>(std::min<size_t>(columns, 120), margin + 30) - margin;
  write(label, labelStyle);
  const std::string flat = replaceAll(std::string(text), "\n", " ");
  std::string current;
  for (const std::string_view word : split(flat, ' ')) {
    if (!current.empty() && displayWidth(current) + 1 + displayWidth(word) >= room)
      line(std::exchange(current, "")).write(std::string(margin, ' '));
    current.append(current.empty() ? "" : " ").append(word);
  }
  return line(current);
}

size_t displayWidth(std::string_view text) {
  return static_cast<size_t>(
      std::ranges::count_if(printable(text), [](unsigned char c) { return (c & 0xc0) != 0x80; }));
}

std::string padded(std::string_view text, size_t width) {
  return std::string(text).append(width - std::min(width, displayWidth(text)), ' ');
}

} // namespace wrongcode
