#include "report/formats/formats.h"
#include "report/markup.h"
#include "report/terminal/terminal.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

struct TestCase {
  std::string name;
  std::string element{}; ///< "failure", "error", "skipped", "system-out"; empty for a plain pass.
  std::string message{};
  std::string text{};
};

struct TestSuite {
  std::string name;
  std::vector<TestCase> cases;
};

std::string countsOf(const std::vector<TestCase> &cases) {
  const auto count = [&](const char *element) {
    return std::ranges::count(cases, element, &TestCase::element);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", cases.size(), count("failure"),
                     count("error"), count("skipped"));
}

std::string caseXml(const std::string &suite, const TestCase &one) {
  const std::string start =
      fmt::format(R"(    <testcase classname="{}" name="{}")", xmlText(suite), xmlText(one.name));
  if (one.element.empty())
    return start + "/>\n";
  const std::string message =
      one.message.empty() ? "" : fmt::format(R"( message="{}")", xmlText(one.message));
  return fmt::format("{0}><{1}{2}>{3}</{1}></testcase>\n", start, one.element, message, xmlText(one.text));
}

std::vector<TestCase> casesOf(const Report &report) {
  std::vector<TestCase> cases;
  for (const CellRecord &cell : report.cells)
    if (cell.status == Status::Skipped || cell.status == Status::BuildError)
      cases.push_back({nameOf(cell), cell.status == Status::Skipped ? "skipped" : "error",
                       firstLine(cell.reason), cell.reason});
    else
      cases.push_back({nameOf(cell)});
  for (size_t index = 0; index < report.findings.size(); ++index) {
    const Finding &finding = report.findings[index];
    bool isTold = false;
    for (const size_t i : finding.cells) {
      const CellRecord &cell = report.cells[i];
      const CellCause &cause = causeIn(cell, finding);
      const auto &where = finding.triage->location;
      const std::string summary =
          fmt::format("{}{}{}: {}", verdictAndKind(*finding.triage), inFunction(*finding.triage),
                      where ? fmt::format(" at {}:{}", where->file, where->line) : "",
                      cause.triage->difference ? cause.triage->difference->summary : summaryOf(cell));
      const std::string own = fmt::format("{} [{}]\n{}", summary, finding.id, join(cell.commands, "\n"));
      TestCase &shown = cases[i];
      shown.text += shown.text.empty() ? "" : "\n\n";
      if (finding.fails && !cause.isKnown()) {
        shown.element = "failure";
        shown.message += (shown.message.empty() ? "" : "; ") + summary;
        shown.text += std::exchange(isTold, true) ? own : findingAsText(report, index);
      } else {
        shown.element = shown.element.empty() ? "system-out" : shown.element;
        shown.text += "Known, so it does not fail the run: " + own;
      }
    }
  }
  return cases;
}

} // namespace

std::string junitReport(const Report &report) {
  std::vector<TestCase> all = casesOf(report);
  std::vector<TestSuite> suites;
  std::set<std::string> names;
  for (size_t i = 0; i < all.size(); ++i) {
    const CellRecord &cell = report.cells[i];
    if (suites.empty() || suites.back().name != cell.kernel)
      suites.push_back({cell.kernel, {}});
    // Some readers go by the name alone.
    all[i].name = cell.kernel + " " + all[i].name;
    if (!names.insert(all[i].name).second)
      all[i].name += " " + cell.id;
    suites.back().cases.push_back(all[i]);
  }
  // Or a run that did not do its job would look green.
  if (const ExitStatus status = exitStatusOf(report);
      (status != Success && status != FindingFails) || !report.errors.empty()) {
    all.push_back({"the run did its job", "error", resultOf(report), join(report.errors, "\n")});
    suites.push_back({"wrongcode", {all.back()}});
  }
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"wrongcode{}\" {}>\n",
      report.shard ? fmt::format(", shard {}/{}", report.shard->shard.index, report.shard->shard.count) : "",
      countsOf(all));
  for (const TestSuite &suite : suites) {
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", xmlText(suite.name), countsOf(suite.cases));
    for (const TestCase &one : suite.cases)
      xml += caseXml(suite.name, one);
    if (&suite == &suites.front() && !report.notes.empty())
      xml += fmt::format("    <system-out>{}</system-out>\n", xmlText(join(report.notes, "\n")));
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

} // namespace wrongcode
