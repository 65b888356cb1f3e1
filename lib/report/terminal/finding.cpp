#include "report/terminal/terminal.h"
#include "support/shell.h"
#include "toolchain/devices.h"

#include <fmt/format.h>
#include <span>

namespace wrongcode {
namespace {

constexpr size_t MostCellLines = 8;

/// One line for each build, with its vector lengths together.
void printCells(Console &console, const Report &report, const Finding &finding) {
  struct BuildLine {
    const CellRecord *cell;
    Strings lengths;
  };
  const auto sameBuild = [](const CellRecord &a, const CellRecord &b) {
    return a.kernel == b.kernel && a.toolchain() == b.toolchain() && a.flags == b.flags;
  };
  std::vector<size_t> ordered = finding.cells;
  std::ranges::stable_partition(ordered,
                                [&](size_t i) { return !causeIn(report.cells[i], finding).isKnown(); });
  std::ranges::stable_partition(ordered, [&](size_t i) { return report.cells[i].rivalReference.empty(); });
  std::vector<BuildLine> builds;
  for (const size_t index : ordered) {
    const CellRecord &cell = report.cells[index];
    if (builds.empty() || !sameBuild(*builds.back().cell, cell))
      builds.push_back({&cell, {}});
    if (cell.vectorBits)
      builds.back().lengths.push_back(std::to_string(*cell.vectorBits));
  }

  // A kernel's cells lie together.
  const auto isOfOtherKernel = [&](const CellRecord &cell) {
    return cell.kernel != report.cells[finding.example].kernel;
  };
  const auto example = report.cells.begin() + static_cast<ptrdiff_t>(finding.example);
  const std::span ofKernel(
      std::find_if(std::make_reverse_iterator(example), report.cells.rend(), isOfOtherKernel).base(),
      std::find_if(example, report.cells.end(), isOfOtherKernel));
  for (size_t i = 0; i < std::min(builds.size(), MostCellLines); ++i) {
    const CellRecord &cell = *builds[i].cell;
    std::string text = fmt::format("    {} {}", cell.toolchain(), shellJoin(cell.matrixFlags));
    Strings matching;
    for (const CellRecord &other : ofKernel)
      if (other.vectorBits && other.status == Status::Match && sameBuild(cell, other))
        matching.push_back(std::to_string(*other.vectorBits));
    if (!builds[i].lengths.empty())
      text += fmt::format(" at {} bits", join(builds[i].lengths, ", "));
    if (!matching.empty())
      text += fmt::format(" (matches at {} bits)", join(matching, ", "));
    if (cell.tally)
      text += fmt::format(" ({} of {} fail)", cell.tally->failures, counted(cell.tally->runs, "run"));
    if (causeIn(cell, finding).expected && !finding.expected)
      text += " (expected)";
    if (causeIn(cell, finding).baselined && !finding.baselined)
      text += " (in the baseline)";
    console.line(text + (cell.rivalReference.empty() ? "" : " (references disagree)"));
  }
  if (builds.size() > MostCellLines)
    console.line(fmt::format("    and {}", counted(builds.size() - MostCellLines, "more build")));
}

void printValues(Console &console, const Difference &difference, const std::string &left,
                 const std::string &right) {
  size_t placeWidth = 0;
  size_t expectedWidth = left.size();
  size_t actualWidth = right.size();
  for (const Difference::DifferingValue &value : difference.first) {
    placeWidth = std::max(placeWidth, displayWidth(value.position));
    expectedWidth = std::max(expectedWidth, displayWidth(value.expected));
    actualWidth = std::max(actualWidth, displayWidth(value.actual));
  }
  if (placeWidth + expectedWidth + actualWidth + 8 <= console.width() && expectedWidth <= 26) {
    console.line(fmt::format("    {}  {}  {}", padded("", placeWidth), padded(left, expectedWidth), right),
                 Style::Faint);
    for (const Difference::DifferingValue &value : difference.first)
      console.write("    " + padded(value.position, placeWidth + 2))
          .write(padded(value.expected, expectedWidth + 2), Style::Green)
          .line(value.actual, Style::Red);
  } else {
    const size_t labelWidth = std::max(left.size(), right.size()) + 2;
    for (const Difference::DifferingValue &value : difference.first) {
      console.write("    " + padded(value.position, placeWidth + 2) + padded(left, labelWidth))
          .line(value.expected, Style::Green);
      console.write("    " + padded("", placeWidth + 2) + padded(right, labelWidth))
          .line(value.actual, Style::Red);
    }
  }
  if (!difference.otherOutputs.empty())
    console.paragraph("    Also different: ", abbreviate(join(difference.otherOutputs, ", "), 300));
}

void printDifference(Console &console, const Report &report, const CellRecord &cell,
                     const Difference &difference) {
  const CellRecord *reference = report.findReference(cell.reference);
  const CellRecord *rival = report.findReference(cell.rivalReference);
  const CellRecord &actual = rival != nullptr ? *reference : cell;
  const CellRecord &expected = rival != nullptr ? *rival : *reference;
  const auto nameOf = [&](const CellRecord &one) {
    return expected.target == actual.target ? one.compiler : one.toolchain();
  };
  if (rival != nullptr)
    console.line(fmt::format("  Even unoptimised, {} and {} disagree:", nameOf(expected), nameOf(actual)));
  else
    console.line(fmt::format("  With {} {}:", cell.toolchain(), variantOf(cell)));
  const bool onlyReferenceFails = cell.tally && cell.tally->failures == 0 && rival == nullptr;
  if (cell.tally && reference->tally && rival == nullptr) {
    console.paragraph("    The cell ", inWords(*cell.tally) + ".");
    console.paragraph("    Its reference ", inWords(*reference->tally) + ".");
    console.line(onlyReferenceFails ? "  In a run of the reference that fails, against a usual one:"
                                    : "  In a run that fails:");
  }
  console.paragraph("    ", difference.summary);
  if (!difference.testOutput.empty())
    console.line("    The test says:").indented(6, difference.testOutput);
  else if (!difference.standardError.empty())
    console.line("    On standard error:").indented(6, difference.standardError);
  if (!difference.inEnding && difference.tests.empty())
    printValues(console, difference, rival != nullptr ? nameOf(expected) : "reference",
                rival != nullptr     ? nameOf(actual)
                : onlyReferenceFails ? "that run"
                                     : "this cell");
  if (!console.wantsDetails())
    return;
  const CellRecord &failing = onlyReferenceFails ? *reference : actual;
  const bool isRare = failing.tally && failing.tally->failures < failing.tally->runs && rival == nullptr;
  printCommands(console, isRare ? "To see it, paste this, and repeat its last line:" : "To see it, paste:",
                failing.commands);
  if (!onlyReferenceFails)
    printCommands(console, rival != nullptr ? "and compare with:" : "and compare with the reference:",
                  expected.commands);
}

std::string nextStepFor(const Report &report, const Finding &finding, const std::string &file) {
  const CellRecord &example = report.cells[finding.example];
  if (!report.triaged && finding.triage->verdict == Verdict::Undetermined)
    return "Run it without --no-triage to find whose fault it is.";
  if (!report.complete && finding.triage->verdict == Verdict::Undetermined &&
      finding.triage->evidence.empty())
    return "Run it again: it was interrupted before it had found whose fault this is.";
  const bool canBeBisected = example.rivalReference.empty();
  const std::string start = file.empty() ? "Run it again with --json report.json. Then " : "";
  const std::string operands =
      fmt::format("{} --finding {}", file.empty() ? "report.json" : shellQuote(file), finding.id);
  if (blameOf(finding.triage->verdict) == Blame::Compiler && canBeBisected && example.target != DeviceTarget)
    return fmt::format("{0}`wrongcode bisect {1}` finds the pass and a workaround, and `wrongcode report {1} "
                       "--format upstream -o draft` drafts the bug report.",
                       start, operands);
  if (finding.triage->verdict != Verdict::Undetermined)
    return "";
  return "Settle the open questions below." +
         (canBeBisected ? fmt::format(" {}`wrongcode bisect {}` narrows it down.", start, operands) : "");
}

} // namespace

void printKnownFinding(Console &console, const Report &report, const Finding &finding) {
  const CellRecord &example = report.cells[finding.example];
  Strings compilers;
  Strings lengths;
  for (const size_t index : finding.cells) {
    addOnce(compilers, report.cells[index].compiler);
    if (const auto bits = report.cells[index].vectorBits)
      addOnce(lengths, std::to_string(*bits));
  }
  const bool allHaveLength = std::ranges::all_of(
      finding.cells, [&](size_t index) { return report.cells[index].vectorBits.has_value(); });
  console.write(example.kernel + ": ")
      .write(verdictAndKind(*finding.triage), Style::Yellow)
      .write(inFunction(*finding.triage))
      .write(fmt::format(", {}: {} of {}", whyItDoesNotFail(finding), counted(finding.cells.size(), "cell"),
                         join(compilers, ", ")))
      .write(allHaveLength ? fmt::format(" at {} bits", join(lengths, ", ")) : "")
      .line(fmt::format("  [{}]", finding.id), Style::Faint);
}

void printFinding(Console &console, const Report &report, size_t index, bool brief, const std::string &file) {
  const Finding &finding = report.findings[index];
  const CellRecord &example = report.cells[finding.example];
  const TriageResult &triage = *finding.triage;
  console.write(fmt::format("Finding {} of {}: {}: ", index + 1, report.findings.size(), example.kernel),
                Style::Bold);
  console.write(verdictAndKind(triage), finding.fails ? Style::Red : Style::Yellow).write(inFunction(triage));
  if (finding.expected || finding.baselined)
    console.write(", ").write(whyItDoesNotFail(finding));
  console.line(fmt::format("  [{}]", finding.id), Style::Faint);
  for (const std::string &news : finding.news)
    console.paragraph("  Not in the baseline: ", news, Style::Red);
  if (brief)
    return;

  if (!finding.tests.empty())
    console.paragraph(finding.tests.size() == 1 ? "  Test: " : "  Tests: ", namesOfTests(finding.tests));
  printVerdict(console, triage, nextStepFor(report, finding, file));
  console.line(fmt::format("  {} in {}:", example.difference ? "Diverges" : "The compiler fails",
                           counted(finding.cells.size(), "cell")));
  printCells(console, report, finding);
  if (example.difference) {
    printDifference(console, report, example, *differenceOf(report, finding));
  } else {
    console.line(fmt::format("  With {} {}:", example.toolchain(), variantOf(example)))
        .indented(4, example.reason);
    // There is no program to run; a project has one command for both.
    if (console.wantsDetails())
      printCommands(
          console, "To see it, paste:",
          {example.commands.begin(), example.commands.end() - (example.commands.size() > 1 ? 1 : 0)});
  }
  console.line();
}

std::string namesOfTests(const Strings &tests) {
  constexpr size_t mostNamed = 5;
  return join({tests.begin(), tests.begin() + static_cast<ptrdiff_t>(std::min(tests.size(), mostNamed))},
              ", ") +
         (tests.size() > mostNamed ? fmt::format(" and {} more", tests.size() - mostNamed) : "");
}

std::string findingAsText(const Report &report, size_t index) {
  Console console;
  printFinding(console, report, index, false, "");
  return std::string(trim(console.written()));
}

} // namespace wrongcode
