#include "report/terminal.h"

#include "support/shell.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

void printSkipped(Console &console, const Report &report) {
  constexpr size_t mostShown = 12;
  std::map<std::string, size_t> counts;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Skipped)
      ++counts[cell.reason];
  if (counts.empty())
    return;
  console.line("Skipped, so not tested", Style::Bold);
  size_t shown = 0;
  for (const auto &[reason, count] : counts)
    if (++shown <= mostShown)
      console.paragraph(fmt::format("  {}: ", counted(count, "cell")), reason);
  if (shown > mostShown)
    console.line(fmt::format("  and {}; --json has them all", counted(shown - mostShown, "other reason")));
  console.line();
}

std::string tally(const Report &report) {
  constexpr std::array labels = {"match", "diverged", "crashed the compiler", "did not build", "skipped"};
  Words parts;
  for (const Status status : AllStatuses)
    if (const size_t count = report.count(status); count > 0 || status == Status::Match)
      parts.push_back(fmt::format("{} {}", count, labels.at(static_cast<size_t>(status))));
  return fmt::format("{}: {}", counted(report.cells.size(), "cell"), join(parts, ", "));
}

void printResult(Console &console, const Report &report) {
  const auto failing = static_cast<size_t>(std::ranges::count_if(report.findings, &Finding::fails));
  const auto expected = static_cast<size_t>(std::ranges::count_if(report.findings, &Finding::expected));
  const size_t skipped = report.count(Status::Skipped);
  console.line(tally(report));
  switch (exitStatusOf(report)) {
  case InterruptedStatus:
    console.line("INTERRUPTED: this report is partial", Style::Yellow);
    break;
  case FindingFails:
    console.line(fmt::format("FAILED: {} the run",
                             failing == 1 ? "1 finding fails" : counted(failing, "finding") + " fail"),
                 Style::Red);
    break;
  case GitBisectSkips:
  case GitBisectStops:
  case NotDone:
    if (!report.errors.empty())
      printNotDone(console, report.errors);
    else if (skipped == report.cells.size())
      console.line("NOT DONE: nothing was compared: " + report.cells[0].reason, Style::Red);
    else
      console.line(fmt::format("NOT DONE: {} skipped under --require-all", counted(skipped, "cell")),
                   Style::Red);
    break;
  case Success:
    if (report.findings.empty())
      console.line(skipped == 0 ? "PASSED: no divergence" : "PASSED: no divergence in the cells that ran",
                   Style::Green);
    else
      console.line(fmt::format("PASSED: {}, {}", counted(report.findings.size(), "finding"),
                               expected == report.findings.size()
                                   ? "as the kernels' expect directives foretell"
                                   : "none that --fail-on lists"),
                   Style::Green);
  }
}

} // namespace

std::string variantOf(const CellRecord &cell) {
  return (cell.matrixFlags.empty() ? "(no flags)" : shellJoin(cell.matrixFlags)) +
         (cell.vectorBits ? fmt::format(" at {} bits", *cell.vectorBits) : "");
}

void printErrors(const Words &errors) {
  std::fflush(stdout);
  Console console(stderr);
  for (const std::string &error : errors) {
    const std::string first = firstLine(error);
    console.write("wrongcode: error: ", Style::Red).line(first);
    console.indented(2, std::string_view(error).substr(std::min(error.size(), first.size() + 1)));
  }
}

void printNotDone(Console &console, const Words &errors) {
  const std::string first = firstLine(errors[0]);
  console.line(
      "NOT DONE: " + abbreviate(first.substr(0, first.find_last_not_of(':') + 1), 100) +
          (errors.size() > 1 ? fmt::format(" (and {})", counted(errors.size() - 1, "other error")) : ""),
      Style::Red);
}

void printReport(Console &console, const Report &report, bool brief) {
  if (!brief)
    printGrid(console, report);
  for (size_t i = 0; i < report.findings.size(); ++i)
    printFinding(console, report, i, brief);
  if (!brief) {
    printSkipped(console, report);
    for (const std::string &note : report.notes)
      console.paragraph("note: ", note, Style::Cyan);
  }
  printErrors(report.errors);
  if (!brief && report.notes.size() + report.errors.size() > 0)
    console.line();
  printResult(console, report);
}

void printCellList(Console &console, const Report &report) {
  size_t kernelWidth = 0;
  size_t toolchainWidth = 0;
  for (const CellRecord &cell : report.cells) {
    kernelWidth = std::max(kernelWidth, displayWidth(cell.kernel));
    toolchainWidth = std::max(toolchainWidth, cell.toolchain().size());
  }
  size_t skipped = 0;
  for (const CellRecord &cell : report.cells) {
    console.write(fmt::format("{}  {}  {}", padded(cell.kernel, kernelWidth),
                              padded(cell.toolchain(), toolchainWidth), variantOf(cell)));
    console.line(cell.reference.empty() ? "  skipped: " + cell.reason : "", Style::Yellow);
    skipped += cell.reference.empty() ? 1 : 0;
  }
  printErrors(report.errors);
  console.line(fmt::format("{} ({} to be skipped) and {}; nothing was run",
                           counted(report.cells.size(), "cell"), skipped,
                           counted(report.references.size(), "reference")));
}

} // namespace wrongcode
