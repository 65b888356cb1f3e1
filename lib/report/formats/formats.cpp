#include "report/formats/formats.h"

#include "report/terminal/terminal.h"

#include <fmt/format.h>

namespace wrongcode {

bool isFormattedReport(std::string_view start) {
  return (start.starts_with("<?xml") && hasText(start, "\n<testsuites name=\"wrongcode")) ||
         (start.starts_with(R"({"$schema")") && hasText(start, R"("driver":{"name":"wrongcode")")) ||
         (start.starts_with("<!doctype html>") && hasText(start, "<title>wrongcode</title>")) ||
         startsWithAny(start, Strings{"## wrongcode: ", "::error ", "::warning ", "::notice "});
}

std::string titleOf(const Report &report, const Finding &finding) {
  const CellRecord &example = report.cells[finding.example];
  return example.kernel + ": " + verdictAndKind(*finding.triage) + inFunction(*finding.triage);
}

Strings gistOf(const Report &report, const Finding &finding) {
  const CellRecord &example = report.cells[finding.example];
  const TriageResult &triage = *finding.triage;
  Strings lines = {std::string(meaningOf(triage.verdict))};
  if (example.difference && !triage.evidence.empty() && triage.evidence[0].result == Evidence::Witness)
    lines.push_back(
        fmt::format("Witness ({}): {}", toString(triage.evidence[0].check), triage.evidence[0].message));
  if (!finding.tests.empty())
    lines.push_back("Tests: " + namesOfTests(finding.tests));
  const size_t others = finding.cells.size() - 1;
  lines.push_back(fmt::format(
      "With {}{}: {}", nameOf(example), others > 0 ? " and in " + counted(others, "more cell") : "",
      example.difference ? differenceOf(report, finding)->summary : summaryOf(example)));
  for (const std::string &news : finding.news)
    lines.push_back("Not in the baseline: " + news);
  if (!triage.fix.empty())
    lines.push_back("Usual fix: " + triage.fix);
  return lines;
}

std::string nameOf(const CellRecord &cell) { return cell.toolchain() + " " + variantOf(cell); }

std::string summaryOf(const CellRecord &cell) {
  return cell.difference ? cell.difference->summary : firstLine(cell.reason);
}

} // namespace wrongcode
