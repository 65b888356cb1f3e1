#include "support/patch.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

constexpr size_t LinesOfContext = 3;

/// Each with its end.
Strings wholeLinesOf(std::string_view text) {
  Strings lines;
  for (size_t start = 0; start < text.size(); start += lines.back().size())
    lines.emplace_back(text.substr(start, std::min(text.find('\n', start), text.size()) + 1 - start));
  return lines;
}

/// What stands in the place of each line.
Strings editedLines(Strings lines, SourceEdits edits) {
  const size_t mark = lines.empty() ? 0 : lines[0].size() - withoutByteOrderMark(lines[0]).size();
  std::ranges::stable_sort(edits, {}, &SourceEdit::offset);
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    std::string &line = lines.at(edit->line - 1);
    const bool isCrLf = (line.ends_with('\n') ? line : lines[0]).ends_with("\r\n");
    line.insert(edit->offset + (edit->line == 1 ? mark : 0),
                isCrLf ? replaceAll(edit->text, "\n", "\r\n") : edit->text);
  }
  return lines;
}

std::string nameInPatch(const std::string &name) {
  std::string escaped;
  for (const char letter : name)
    escaped += letter == '"' || letter == '\\' || std::iscntrl(static_cast<unsigned char>(letter)) != 0
                   ? fmt::format("\\{:03o}", static_cast<int>(letter))
                   : std::string(1, letter);
  return escaped != name ? '"' + escaped + '"' : name + (hasText(name, " ") ? "\t" : "");
}

struct Hunk {
  std::string text;
  size_t oldLines = 0;
  size_t newLines = 0;

  void add(char sign, const std::string &line) {
    text += sign + line + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    oldLines += sign != '+' ? 1 : 0;
    newLines += sign != '-' ? 1 : 0;
  }

  void addChange(const std::string &before, const std::string &after) {
    Strings added = wholeLinesOf(after);
    const bool stays = added.back() == before;
    if (stays)
      added.pop_back();
    else
      add('-', before);
    for (const std::string &line : added)
      add('+', line);
    if (stays)
      add(' ', before);
  }
};

} // namespace

std::string editedText(std::string_view text, const SourceEdits &edits) {
  return join(editedLines(wholeLinesOf(text), edits), "");
}

std::string unifiedDiff(const std::string &name, std::string_view text, const SourceEdits &edits) {
  const Strings before = wholeLinesOf(text);
  const Strings after = editedLines(before, edits);
  std::vector<bool> isShown(before.size());
  for (const SourceEdit &edit : edits)
    for (size_t i = edit.line - 1 - std::min(edit.line - 1, LinesOfContext);
         i < std::min(edit.line + LinesOfContext, before.size()); ++i)
      isShown[i] = true;
  // With a line "diff --git", names would count from the top of the repository.
  std::string patch = fmt::format("--- {}\n+++ {}\n", nameInPatch("a/" + name), nameInPatch("b/" + name));
  size_t linesAdded = 0;
  for (size_t i = 0; i < before.size(); ++i) {
    const size_t first = i;
    Hunk hunk;
    for (; i < before.size() && isShown[i]; ++i)
      hunk.addChange(before[i], after[i]);
    if (i > first)
      patch += fmt::format("@@ -{},{} +{},{} @@\n{}", first + 1, hunk.oldLines, first + 1 + linesAdded,
                           hunk.newLines, hunk.text);
    linesAdded += hunk.newLines - hunk.oldLines;
  }
  return patch;
}

std::map<fs::path, SourceEdits> editsByFile(const SourceEdits &edits) {
  std::map<fs::path, SourceEdits> byFile;
  for (const SourceEdit &edit : edits)
    byFile[edit.file].push_back(edit);
  return byFile;
}

} // namespace wrongcode
