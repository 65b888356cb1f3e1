// What `run --known` prints.
#include "report/terminal/terminal.h"
#include "support/shell.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

void printBug(Console &console, const Report &report, const Finding &finding, bool namesBuilds) {
  const KnownAs &bug = *finding.triage->knownAs;
  const std::string_view excuse = whyItDoesNotFail(finding);
  console.paragraph("", bug.title + (excuse.empty() ? "" : fmt::format(" ({})", excuse)));
  console.line(fmt::format("  {}  [{}]", report.cells[finding.example].kernel, finding.id), Style::Faint);
  console.line("  " + bug.reportInWords(), Style::Cyan);
  for (const size_t index : finding.cells)
    if (const CellRecord &cell = report.cells[index]; namesBuilds)
      console.line(fmt::format("  with {} {}", cell.toolchain(), variantOf(cell)));
  if (console.wantsDetails())
    printCommands(console, "To see it:", report.cells[finding.example].commands);
  console.line();
}

void printTestedFlags(Console &console, const std::string &label, const TestedFlags &tested) {
  if (tested.flags.empty()) {
    console.line("  At your level of optimisation, no flag avoids any of them.");
    return;
  }
  console.write(label).line(shellJoin(tested.flags), Style::Green);
  console.paragraph("    ", tested.remaining.empty()
                                ? "With that, every program was right."
                                : "With that, these are still wrong: " + join(tested.remaining, ", "));
}

} // namespace

void printKnownAs(Console &console, const KnownAs &bug) {
  console.paragraph("  Probably the same as ", fmt::format("{}: {}", bug.kernel, bug.title), Style::Yellow);
  console.line("    " + bug.reportInWords(), Style::Cyan);
  console.paragraph("    Evidence: ", join(bug.evidence, "; "));
}

void printKnownBugs(Console &console, const Report &report, bool brief) {
  std::set<std::string> builds;
  for (const CellRecord &cell : report.cells)
    if (const ToolchainRecord *toolchain = report.findToolchain(cell.toolchain()))
      builds.insert(toolchain->cDriver.string() + cell.target + variantOf(cell));
  for (size_t i = 0; i < report.findings.size(); ++i)
    if (report.findings[i].triage->knownAs)
      printBug(console, report, report.findings[i], builds.size() > 1);
    else
      printFinding(console, report, i, brief, "");
  for (const KnownBugsWorkaround &workaround : *report.knownBugs) {
    console.line("Workaround for " + workaround.toolchain, Style::Bold);
    if (workaround.atSameLevel)
      printTestedFlags(console, "  At your level of optimisation, add: ", *workaround.atSameLevel);
    printTestedFlags(console, workaround.atSameLevel ? "  Or lower the level: " : "  Add: ", workaround.best);
    console.line();
  }
}

} // namespace wrongcode
