#include "report/terminal/terminal.h"
#include "toolchain/devices.h"
#include "toolchain/flags.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Numbers things in the order that they are first seen.
class Numbering {
public:
  size_t of(const std::string &name) {
    const auto [entry, isNew] = numbers.emplace(name, names.size());
    if (isNew)
      names.push_back(name);
    return entry->second;
  }

  Strings names;

private:
  std::unordered_map<std::string, size_t> numbers;
};

struct Mark {
  std::string_view sign;
  Style style;
  std::string_view meaning;
};

constexpr std::array<Mark, 7> Marks = {{{".", Style::Green, "same as the reference"},
                                        {"X", Style::Red, "diverged"},
                                        {"C", Style::Red, "the compiler crashed"},
                                        {"E", Style::Red, "does not build"},
                                        {"-", Style::Yellow, "skipped"},
                                        {"x", Style::Yellow, "diverged, as the kernel expects"},
                                        {"b", Style::Yellow, "in the baseline"}}};

size_t markOf(const CellRecord &cell) {
  if (cell.isBaselined())
    return Marks.size() - 1;
  return cell.isExpected() && cell.status == Status::Diverged ? Marks.size() - 2
                                                              : static_cast<size_t>(cell.status);
}

/// The cells of one target: a row for each kernel, and for each compiler a column for each variant.
class TargetGrid {
public:
  void add(const CellRecord &cell) {
    cells[{kernels.of(cell.kernel), compilers.of(cell.compiler), variants.of(variantOf(cell))}] = &cell;
    if (!cell.runner.empty())
      runner = fs::path(cell.runner[0]).filename();
    target = cell.target;
    if (cell.status != Status::Match && cell.status != Status::Skipped && !cell.isKnown())
      rowsWithNews.insert(kernels.of(cell.kernel));
  }

  void print(Console &console, size_t nameWidth) const {
    constexpr size_t mostVariants = 200;
    console.write(target + (runner.empty() ? "" : ", under " + runner), Style::Bold);
    if (!showsAllRows)
      console.write(fmt::format(": {} of {} with {}; {}", counted(cells.size(), "cell"),
                                counted(kernels.names.size(), "kernel"), join(compilers.names, ", "),
                                rowsWithNews.empty() ? "nothing new"
                                                     : "only the kernels with something new are shown"));
    console.line();
    if (!hasRows())
      return;
    if (variants.names.size() > mostVariants) {
      console.line(fmt::format("  {} flag lists are too many for a grid; --json has every cell\n",
                               variants.names.size()));
      return;
    }
    for (size_t v = 0; v < variants.names.size(); ++v)
      console.write(fmt::format("  {:>{}} = ", v + 1, columnWidth() - 1), Style::Faint)
          .line(variants.names[v]);

    const size_t room = std::max(console.width(), nameWidth + 24) - nameWidth - 2;
    const size_t perBlock = std::min(variants.names.size(), (room - 2) / columnWidth());
    std::vector<Block> band;
    size_t used = 0;
    for (size_t c = 0; c < compilers.names.size(); ++c)
      for (size_t v = 0; v < variants.names.size(); v += perBlock) {
        Block block{c, v, std::min(v + perBlock, variants.names.size()), 0};
        block.width = std::max((block.end - v) * columnWidth(), compilers.names[c].size() + 1) + 2;
        if (!band.empty() && used + block.width > room) {
          printBand(console, std::exchange(band, {}), nameWidth);
          used = 0;
        }
        band.push_back(block);
        used += block.width;
      }
    printBand(console, band, nameWidth);
  }

  [[nodiscard]] bool hasRows() const { return showsAllRows || !rowsWithNews.empty(); }

  bool showsAllRows = true;

private:
  /// Some variants of one compiler.
  struct Block {
    size_t compiler;
    size_t begin;
    size_t end;
    size_t width;
  };

  [[nodiscard]] size_t columnWidth() const { return std::to_string(variants.names.size()).size() + 1; }

  void printBand(Console &console, const std::vector<Block> &band, size_t nameWidth) const {
    std::string names(nameWidth + 2, ' ');
    std::string numbers = names;
    for (const Block &block : band) {
      names += padded(compilers.names[block.compiler], block.width);
      for (size_t v = block.begin; v < block.end; ++v)
        numbers += padded(std::to_string(v + 1), columnWidth());
      numbers = padded(numbers, names.size());
    }
    console.line(names.substr(0, names.find_last_not_of(' ') + 1));
    console.line(numbers.substr(0, numbers.find_last_not_of(' ') + 1), Style::Faint);
    for (size_t k = 0; k < kernels.names.size(); ++k) {
      if (!showsAllRows && !rowsWithNews.contains(k))
        continue;
      console.write("  ").write(kernels.names[k]);
      size_t gap = nameWidth - displayWidth(kernels.names[k]);
      for (const Block &block : band) {
        for (size_t v = block.begin; v < block.end; ++v, gap += columnWidth())
          if (const auto cell = cells.find({k, block.compiler, v}); cell != cells.end()) {
            const Mark &mark = Marks.at(markOf(*cell->second));
            console.write(std::string(gap, ' ')).write(mark.sign, mark.style);
            gap = -size_t{1}; // the sign took one of the next column's places
          }
        gap += block.width - (block.end - block.begin) * columnWidth();
      }
      console.line();
    }
    console.line();
  }

  std::string target;
  std::string runner;
  Numbering kernels;
  Numbering compilers;
  Numbering variants;
  std::set<size_t> rowsWithNews;
  std::map<std::array<size_t, 3>, const CellRecord *> cells;
};

} // namespace

void printGrid(Console &console, const Report &report) {
  Numbering targets;
  std::map<size_t, TargetGrid> grids;
  std::array<bool, Marks.size()> used{};
  size_t nameWidth = 0;
  for (const CellRecord &cell : report.cells) {
    // Toolchains for GPUs share no flags.
    grids[targets.of(cell.target == DeviceTarget ? cell.compiler.substr(0, cell.compiler.find('-'))
                                                 : cell.target)]
        .add(cell);
    used.at(markOf(cell)) = true;
    nameWidth = std::max(nameWidth, displayWidth(cell.kernel) + 2);
  }
  constexpr size_t mostRowsOfMatches = 8;
  bool hasRows = false;
  for (auto &[number, grid] : grids) {
    grid.showsAllRows = console.wantsDetails() || report.kernels.size() <= mostRowsOfMatches;
    grid.print(console, nameWidth);
    hasRows |= grid.hasRows();
  }
  if (!hasRows) {
    console.line();
    return;
  }
  for (size_t i = 0; i < Marks.size(); ++i)
    if (used.at(i))
      console.write("  ")
          .write(Marks.at(i).sign, Marks.at(i).style)
          .write(" ")
          .write(Marks.at(i).meaning)
          .write(" ");
  console.line();
  Strings references;
  for (const CellRecord &reference : report.references)
    addOnce(references, reference.flags[0] == "--interpret" ? "that is interpreted"
                        : reference.flags[0] == AsBuiltWord ? "built with the project's own flags"
                                                            : "built at " + reference.flags[0]);
  if (!references.empty())
    console.line(fmt::format("  Each mark is one cell: a build and a run, compared with a reference {}.",
                             join(references, ", or ")),
                 Style::Faint);
  console.line();
}

} // namespace wrongcode
