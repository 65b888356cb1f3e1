#include "baseline/baseline.h"
#include "report/formats/formats.h"
#include "report/markup.h"
#include "report/terminal/terminal.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

// GitHub takes a job summary of 1 MiB, and nothing of a larger one.
constexpr size_t MostRows = 100;
constexpr size_t MostDetails = 25;
constexpr size_t LongestDetail = 12'000;
constexpr size_t LongestItem = 400;

std::string tableCode(std::string_view text) {
  return replaceAll(markdownCode(abbreviate(text, LongestItem)), "|", "\\|");
}

std::string andMore(size_t count, size_t shown) {
  return count > shown ? fmt::format("\nAnd {} more; the report has them all.\n", count - shown) : "";
}

std::string listUnder(std::string_view heading, const Strings &items) {
  std::string text = items.empty() ? "" : fmt::format("\n### {}\n\n", heading);
  for (size_t i = 0; i < std::min(items.size(), MostDetails); ++i)
    text += "- " + markdownCode(abbreviate(items[i], LongestItem)) + "\n";
  return text + andMore(items.size(), MostDetails);
}

std::string findingsTable(const Report &report, const std::vector<size_t> &order) {
  std::string text = "\n| Finding | Cells | Example | Fails the run |\n| --- | ---: | --- | --- |\n";
  for (size_t i = 0; i < std::min(order.size(), MostRows); ++i) {
    const Finding &finding = report.findings[order[i]];
    const CellRecord &example = report.cells[finding.example];
    text += fmt::format("| {} | {} | {} | {} |\n", tableCode(titleOf(report, finding)), finding.cells.size(),
                        tableCode(nameOf(example) + ": " + summaryOf(example)),
                        finding.fails ? "**yes**" : fmt::format("no: {}", whyItDoesNotFail(finding)));
  }
  return text + andMore(order.size(), MostRows);
}

} // namespace

std::string markdownSummary(const Report &report) {
  const std::string result = resultOf(report);
  const size_t colon = result.find(':');
  std::string text = fmt::format("## wrongcode: {}\n\n{}\n\n{}.\n", result.substr(0, colon),
                                 markdownCode(result.substr(colon + 2)), tally(report));
  std::vector<size_t> order;
  for (const bool fails : {true, false})
    for (size_t i = 0; i < report.findings.size(); ++i)
      if (report.findings[i].fails == fails)
        order.push_back(i);
  if (!order.empty())
    text += findingsTable(report, order);
  for (size_t i = 0; i < std::min(order.size(), MostDetails) && report.findings[order[i]].fails; ++i)
    text += fmt::format("\n### {}\n\n{}",
                        markdownCode(abbreviate(titleOf(report, report.findings[order[i]]), LongestItem)),
                        markdownBlock(abbreviate(findingAsText(report, order[i]), LongestDetail), "text"));

  Strings skipped;
  for (const auto &[reason, count] : reasonsForSkipping(report))
    skipped.push_back(counted(count, "cell") + ": " + reason);
  Strings gone;
  for (const BaselineEntry &entry : report.baseline.value_or(BaselineUse()).gone)
    gone.push_back(describe(entry));
  return text + listUnder("Errors", report.errors) + listUnder("Skipped, so not tested", skipped) +
         listUnder("In the baseline, but no longer found", gone) + listUnder("Notes", report.notes);
}

} // namespace wrongcode
