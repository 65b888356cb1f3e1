// The last screen of `explain`.
#include "report/terminal/terminal.h"
#include "support/shell.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string commandToApply(const std::string &patch, const fs::path &root) {
  return root == fs::current_path()
             ? shellJoin({"git", "apply", patch})
             : shellJoin({"git", "-C", displayPath(root), "apply", absoluteFrom(".", patch)});
}

void printNextSteps(Console &console, const Finding &finding, const std::string &cell, const fs::path &root) {
  const TriageResult &triage = *finding.triage;
  const Explanation &explanation = *finding.explanation;
  const bool isCompilers = blameOf(triage.verdict) == Blame::Compiler;
  console.line("  What to do next:", Style::Green);
  const auto step = [&](const std::string &text) { console.paragraph("    - ", text); };
  if (!triage.fix.empty())
    step(triage.fix);
  if (!explanation.patch.empty()) {
    step(fmt::format("With this {}, {}{}:", isCompilers ? "workaround" : "repair",
                     finding.tests.empty() ? "the builds agree" : "the test passes",
                     finding.cells.size() > 1 ? " for " + cell : ""));
    console.indented(8, commandToApply(explanation.patch, root), Style::Cyan);
  }
  if (!explanation.workaroundFlags.empty())
    step(fmt::format("You can try the flag {}, which avoids it in the isolated code.",
                     explanation.workaroundFlags[0]));
  if (!explanation.draft.empty())
    step(fmt::format("Read the bug report, {}, and the reproducer beside it, {}. Nothing was sent.",
                     explanation.draft, fs::path(explanation.reproducer).filename().string()));
  if (triage.verdict == Verdict::Undetermined && !triage.evidence.empty())
    step("Settle the open questions above.");
  if (!explanation.page.empty())
    step(fmt::format("{} has the source, the values and the assembly.", explanation.page));
  if (!explanation.finished)
    step("Run the same command again, to carry on from here.");
  for (const std::string &note : explanation.notes)
    console.paragraph("  note: ", note, Style::Cyan);
}

} // namespace

void printExplanation(Console &console, const Report &report, size_t index, const fs::path &rootOfPatch) {
  const Finding &finding = report.findings[index];
  const CellRecord &example = report.cells[finding.example];
  const Difference *difference = differenceOf(report, finding);
  printFinding(console, report, index, true, "");
  console.paragraph(fmt::format("  With {} {}: ", example.compiler, variantOf(example)),
                    difference != nullptr ? difference->summary : firstLine(example.reason));
  if (difference != nullptr)
    if (const std::string_view said =
            trim(difference->testOutput.empty() ? difference->standardError : difference->testOutput);
        !said.empty()) {
      console.line("  It prints:");
      console.indented(4, std::string(said));
    }
  if (finding.tests.size() > 1)
    console.paragraph("  Tests: ", namesOfTests(finding.tests));
  TriageResult verdict = *finding.triage;
  verdict.fix.clear();
  printVerdict(console, verdict);
  if (!finding.explanation->pass.empty())
    console.paragraph("  It goes wrong from the pass: ", finding.explanation->pass);
  printNextSteps(console, finding, example.compiler + " " + variantOf(example), rootOfPatch);
  console.line();
}

void printReferenceFailure(Console &console, const ReferenceFailure &failure) {
  console.line(
      fmt::format("{} fails in the reference too", failure.test.empty() ? failure.kernel : failure.test),
      Style::Bold);
  if (!failure.faults.empty())
    console.line(
        "  The checks found these faults in its run. Fix them first; none was shown to cause the failure.");
  else if (failure.error.empty())
    console.line("  The checks found no fault in its run. Look for an ordinary bug in the code or the test.");
  for (const Evidence &fault : failure.faults)
    console.paragraph(fault.location ? fmt::format("    {}:{}: ", fault.location->file, fault.location->line)
                                     : "    ",
                      (fault.kind ? toString(fault.kind) + ": " : "") + fault.message);
  if (!failure.error.empty())
    console.paragraph("  Not all checks ran: ", failure.error);
  console.line();
}

} // namespace wrongcode
