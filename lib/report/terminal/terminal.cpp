#include "report/terminal/terminal.h"

#include "baseline/baseline.h"
#include "support/shell.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

void printSkipped(Console &console, const Report &report) {
  constexpr size_t mostShown = 12;
  auto counts = reasonsForSkipping(report);
  for (const std::string &reason : report.untested) // each gets an error or a note of its own
    counts.erase(reason);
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

void printCleanRepetitions(Console &console, const Report &report) {
  std::map<size_t, size_t> cellsByRuns;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Match && cell.tally)
      ++cellsByRuns[cell.tally->runs];
  for (const auto &[runs, cells] : cellsByRuns)
    console.paragraph("Repeated: ",
                      fmt::format("{}, like its reference, {}",
                                  cells == 1 ? "1 cell" : "each of " + counted(cells, "cell"),
                                  inWords(Tally{runs, 0})),
                      Style::Green);
  if (!cellsByRuns.empty())
    console.line();
}

void printBaselineUse(Console &console, const Report &report, bool brief) {
  const BaselineUse &use = *report.baseline;
  if (!use.gone.empty())
    console.line(fmt::format("In {}, but no longer found; --update-baseline removes them", use.file),
                 Style::Bold);
  for (const BaselineEntry &entry : use.gone)
    console.paragraph("  ", describe(entry) + (entry.reason.empty() ? "" : ": " + entry.reason));
  if (!use.gone.empty())
    console.line();
  if (!use.untested.empty() && !report.shard && !report.hunt && !brief)
    console.paragraph("note: ",
                      fmt::format("this run did not test {} of the entries of {}, such as {}",
                                  use.untested.size(), use.file, describe(use.untested[0])),
                      Style::Cyan);
}

void printGridAndFindings(Console &console, const Report &report, bool brief, const std::string &file) {
  if (!brief && !report.cells.empty())
    printGrid(console, report);
  const auto takesOneLine = [&](const Finding &finding) {
    return (finding.expected || finding.baselined) && !console.wantsDetails();
  };
  for (const Finding &finding : report.findings)
    if (takesOneLine(finding))
      printKnownFinding(console, report, finding);
  if (!brief && std::ranges::any_of(report.findings, takesOneLine))
    console.line();
  for (size_t i = 0; i < report.findings.size(); ++i)
    if (!takesOneLine(report.findings[i]))
      printFinding(console, report, i, brief, file);
}

std::string notDone(const Strings &errors) {
  const std::string first = firstLine(errors[0]);
  return "NOT DONE: " + abbreviate(first.substr(0, first.find_last_not_of(':') + 1), 100) +
         (errors.size() > 1 ? fmt::format(" (and {})", counted(errors.size() - 1, "other error")) : "");
}

std::string whyItPasses(const Report &report) {
  if (report.cells.empty())
    return "the other shards have all the cells";
  if (report.findings.empty() && report.knownBugs)
    return "none of the known bugs showed";
  if (report.findings.empty())
    return report.count(Status::Skipped) == 0 ? "no divergence" : "no divergence in the cells that ran";
  const auto isKnown = [](const Finding &finding) { return finding.expected || finding.baselined; };
  const char *why = "none that --fail-on lists";
  if (std::ranges::all_of(report.findings, &Finding::expected))
    why = "all expected";
  else if (std::ranges::all_of(report.findings, isKnown))
    why = "none of them new";
  else if (report.baseline)
    why = "no new one that --fail-on lists";
  return fmt::format("{}, {}", counted(report.findings.size(), "finding"), why);
}

} // namespace

std::string tally(const Report &report) {
  if (report.hunt)
    return tallyOf(*report.hunt);
  constexpr std::array labels = {"match", "diverged", "crashed the compiler", "did not build", "skipped"};
  Strings parts;
  for (const Status status : AllStatuses)
    if (const size_t count = report.count(status); count > 0 || status == Status::Match)
      parts.push_back(fmt::format("{} {}", count, labels.at(static_cast<size_t>(status))));
  const std::string shard =
      report.shard ? fmt::format("Shard {}/{}, ", report.shard->shard.index, report.shard->shard.count) : "";
  return fmt::format("{}{}: {}", shard, counted(report.cells.size(), "cell"), join(parts, ", "));
}

std::string resultOf(const Report &report) {
  const ExitStatus status = exitStatusOf(report);
  const auto failing = static_cast<size_t>(std::ranges::count_if(report.findings, &Finding::fails));
  const size_t skipped = report.count(Status::Skipped);
  if (status == Success && report.dryRun)
    return "NOT RUN: this is a --dry-run";
  if (status == Success)
    return "PASSED: " + whyItPasses(report);
  if (status == InterruptedStatus)
    return "INTERRUPTED: this report is partial";
  if (status == FindingFails)
    return fmt::format("FAILED: {} the run",
                       failing == 1 ? "1 finding fails" : counted(failing, "finding") + " fail");
  if (!report.errors.empty())
    return notDone(report.errors);
  if (skipped == report.cells.size())
    return "NOT DONE: nothing was compared" + (skipped > 0 ? ": " + report.cells[0].reason : "");
  return fmt::format("NOT DONE: {} skipped under --require-all", counted(skipped, "cell"));
}

std::string_view whyItDoesNotFail(const Finding &finding) {
  if (finding.fails)
    return "";
  if (finding.expected)
    return "expected";
  return finding.baselined ? "in the baseline" : "left out by --fail-on";
}

std::map<std::string, size_t> reasonsForSkipping(const Report &report) {
  std::map<std::string, size_t> counts;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Skipped)
      ++counts[cell.reason];
  return counts;
}

std::string variantOf(const CellRecord &cell) {
  return (cell.matrixFlags.empty() ? "(no flags)" : shellJoin(cell.matrixFlags)) +
         (cell.vectorBits ? fmt::format(" at {} bits", *cell.vectorBits) : "");
}

void printErrors(const Strings &errors) {
  std::fflush(stdout);
  Console console(stderr);
  for (const std::string &error : errors) {
    const std::string first = firstLine(error);
    console.write("wrongcode: error: ", Style::Red).line(first);
    if (const auto rest = std::string_view(error).substr(std::min(error.size(), first.size() + 1));
        console.isNew(rest))
      console.indented(2, rest);
  }
}

void printNotDone(Console &console, const Strings &errors) { console.line(notDone(errors), Style::Red); }

void printReport(Console &console, const Report &report, bool brief, const std::string &file) {
  if (report.hunt)
    printHunt(console, report, brief);
  else if (report.knownBugs)
    printKnownBugs(console, report, brief);
  else
    printGridAndFindings(console, report, brief, file);
  printResult(console, report, brief);
}

void printResult(Console &console, const Report &report, bool brief) {
  if (report.baseline)
    printBaselineUse(console, report, brief);
  if (!brief) {
    printCleanRepetitions(console, report);
    printSkipped(console, report);
    for (const std::string &note : report.notes)
      console.paragraph("note: ", note, Style::Cyan);
  }
  printErrors(report.errors);
  if (!brief && !console.wantsDetails() && !report.hunt &&
      std::ranges::any_of(report.findings, [](const Finding &one) { return one.fails && !one.explanation; }))
    console.paragraph(
        "note: ", "-v adds the commands that reproduce each finding, and the checks that ran clean",
        Style::Cyan);
  if (!brief && report.notes.size() + report.errors.size() > 0)
    console.line();
  const ExitStatus status = exitStatusOf(report);
  const Style failure = status == InterruptedStatus ? Style::Yellow : Style::Red;
  console.line(tally(report)).line(resultOf(report), status == Success ? Style::Green : failure);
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
