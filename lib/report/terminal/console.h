#pragma once

#include "support/log.h"
#include "support/strings.h"

#include <cstdio>
#include <set>

namespace wrongcode {

enum class Style : uint8_t { Plain, Bold, Faint, Red, Green, Yellow, Cyan };

/// A stream that people read. Whatever goes through it stays text: only its own styles become control codes.
class Console {
public:
  explicit Console(std::FILE *stream);

  /// One that keeps what is written.
  Console() = default;
  [[nodiscard]] const std::string &written() const { return kept; }

  Console &write(std::string_view text, Style style = Style::Plain);
  Console &line(std::string_view text = "", Style style = Style::Plain);

  /// Each line of `text` behind a margin.
  Console &indented(size_t margin, std::string_view text, Style style = Style::Plain);

  /// Prose behind `label`, broken between words to fit the width.
  Console &paragraph(std::string_view label, std::string_view text, Style labelStyle = Style::Plain);

  /// Whether commands and clean checks belong in it: under -v, and in files.
  [[nodiscard]] bool wantsDetails() const { return stream == nullptr || verbose(); }

  /// True only the first time that it is asked about this text.
  bool isNew(std::string_view text) { return said.emplace(text).second; }

  [[nodiscard]] bool isTerminal() const { return terminal; }
  [[nodiscard]] size_t width() const { return columns; }

private:
  std::FILE *stream = nullptr;
  std::string kept;
  std::set<std::string> said;
  bool terminal = false;
  bool colour = false;
  bool lineIsBlank = true;
  size_t columns = 110;
};

/// Pads with spaces, counting characters rather than bytes.
std::string padded(std::string_view text, size_t width);
size_t displayWidth(std::string_view text);

} // namespace wrongcode
