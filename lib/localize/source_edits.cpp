#include "localize/source_edits.h"

#include "support/pattern.h"

namespace wrongcode {
namespace {

struct FlattenedLine {
  size_t start;
  std::string_view text;
  fs::path file;
  size_t number;
};

/// As LLVM escapes a string.
std::string unescapedName(std::string_view name) {
  std::string plain;
  for (size_t i = 0; i < name.size(); ++i)
    if (name[i] != '\\' || i + 1 == name.size()) {
      plain += name[i];
    } else if (std::isdigit(static_cast<unsigned char>(name[++i])) != 0) {
      plain += static_cast<char>(std::stoi(std::string(name.substr(i, 3)), nullptr, 8));
      i += 2;
    } else {
      plain += name[i] == 't' ? '\t' : name[i] == 'n' ? '\n' : name[i];
    }
  return plain;
}

std::vector<FlattenedLine> flattenedLinesOf(const SourceOutline &outline) {
  static const Pattern marker(R"re(^#line (\d+) "(.*)"$)re");
  std::vector<FlattenedLine> lines;
  const std::string_view text = outline.text;
  fs::path file = outline.file;
  size_t number = 1;
  for (const std::string_view line : split(text, '\n'))
    if (const Strings groups = line.starts_with("#line ") ? marker.groupsIn(line) : Strings();
        groups.empty()) {
      lines.push_back({static_cast<size_t>(line.data() - text.data()), line, file, number++});
    } else {
      std::error_code missing;
      file = fs::canonical(unescapedName(groups[2]), missing);
      number = parseNumber<size_t>(groups[1]).value_or(0);
    }
  return lines;
}

/// A parser generator's own #line leads to other text.
bool standsInItsFile(const FlattenedLine &line) {
  const std::string text = tryReadFile(line.file).value_or("");
  const auto lines = split(withoutByteOrderMark(text), '\n');
  const auto bare = [](std::string_view one) { return one.substr(0, one.find_last_not_of('\r') + 1); };
  return line.number - 1 < lines.size() && bare(lines[line.number - 1]) == bare(line.text);
}

} // namespace

SourceEdits sourceEditsOf(const Mix &mix, Outlines &outlines) {
  SourceEdits edits;
  // A header's line is in each source that includes it, and may be in one several times.
  std::map<std::pair<fs::path, size_t>, std::pair<size_t, size_t>> firstCopies;
  for (const auto &[source, insertions] : mix.insertions) {
    const std::vector<FlattenedLine> lines = flattenedLinesOf(*outlines.of(source));
    for (const Insertion &insertion : insertions) {
      const auto next = std::ranges::upper_bound(lines, insertion.offset, {}, &FlattenedLine::start);
      if (next == lines.begin() || !standsInItsFile(next[-1]) ||
          insertion.offset > next[-1].start + next[-1].text.size())
        return {};
      const FlattenedLine &line = next[-1];
      const std::pair copy(source, line.start);
      if (firstCopies.try_emplace({line.file, line.number}, copy).first->second == copy)
        edits.push_back({line.file, line.number, insertion.offset - line.start, insertion.text});
    }
  }
  return edits;
}

std::vector<Insertion> insertionsInto(const SourceOutline &outline, const SourceEdits &edits) {
  std::vector<Insertion> insertions;
  for (const FlattenedLine &line : flattenedLinesOf(outline))
    for (const SourceEdit &edit : edits)
      if (edit.line == line.number && edit.file == line.file && edit.offset <= line.text.size())
        insertions.push_back({line.start + edit.offset, edit.text});
  return insertions;
}

} // namespace wrongcode
