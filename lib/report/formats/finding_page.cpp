#include "report/formats/finding_page.h"

#include "report/markup.h"
#include "report/terminal/terminal.h"
#include "support/resources.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

std::string element(std::string_view tag, std::string_view text, std::string_view style = "") {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, style.empty() ? "" : fmt::format(" class=\"{}\"", style),
                     xmlText(text));
}

std::string numberedLine(size_t number, std::string_view line, bool isMarked) {
  return fmt::format(R"(<span data-line="{}"{}>{} </span>)", number, isMarked ? R"( class="marked")" : "",
                     xmlText(abbreviate(line.substr(0, line.find('\r')), 300)));
}

std::string sourceSection(const Location &location) {
  constexpr size_t linesBefore = 6;
  constexpr size_t linesAfter = 14;
  const std::string text = tryReadFile(location.path, 64 * MiB).value_or("");
  const auto lines = split(withoutByteOrderMark(text), '\n');
  std::string shown;
  for (size_t number = std::max(location.line, linesBefore + 1) - linesBefore;
       number <= std::min(location.line + linesAfter, lines.size()); ++number)
    shown += numberedLine(number, lines[number - 1], number == location.line);
  return element("h2", fmt::format("{}:{}", location.file, location.line)) + "<pre class=\"source\">" +
         shown + "</pre>\n";
}

std::string differenceSection(const Difference &difference) {
  std::string section = element("h2", "What differs") + element("p", difference.summary) +
                        "<table class=\"lanes\"><tr><th></th><th>reference</th><th>this build</th></tr>";
  for (const Difference::DifferingValue &value : difference.first)
    section += "<tr>" + element("td", value.position) + element("td", value.expected, "good") +
               element("td", value.actual, "bad") + "</tr>\n";
  const std::string &said = difference.testOutput.empty() ? difference.standardError : difference.testOutput;
  return section + "</table>\n" + (said.empty() ? "" : element("pre", said));
}

std::string listingColumn(const Listing &listing, const Listing &other, std::string_view style) {
  constexpr size_t mostShown = 3000;
  const std::set<std::string_view> others(other.lines.begin(), other.lines.end());
  std::string lines;
  for (size_t i = 0; i < std::min(listing.lines.size(), mostShown); ++i)
    lines += numberedLine(i + 1, listing.lines[i], !others.contains(listing.lines[i]));
  if (listing.lines.size() > mostShown)
    lines += fmt::format("and {} more lines", listing.lines.size() - mostShown);
  return "<div>" + element("h3", listing.title, style) + "<pre class=\"source\">" + lines + "</pre></div>\n";
}

std::string evidenceSection(const TriageResult &triage) {
  std::string section = element("h2", "Evidence") + "<table class=\"evidence\">";
  for (const auto *list : {&triage.evidence, &triage.alsoFound})
    for (const Evidence &one : *list)
      section +=
          "<tr>" + element("td", toString(one.check)) +
          element("td", list == &triage.alsoFound ? "also found" : toString(one.result)) +
          element("td",
                  one.message +
                      (one.location ? fmt::format(" ({}:{})", one.location->file, one.location->line) : "")) +
          "</tr>\n";
  return section + "</table>\n";
}

std::string filesSection(const Explanation &explanation) {
  std::string section;
  if (!explanation.patch.empty())
    section += element("h2", "The patch that was tested") +
               element("pre", tryReadFile(explanation.patch).value_or(""));
  if (!explanation.reproducer.empty())
    section += element("h2", "The reproducer") +
               element("pre", abbreviate(tryReadFile(explanation.reproducer).value_or(""), 20'000));
  return section;
}

} // namespace

std::string findingPage(const Report &report, const Finding &finding,
                        const std::vector<ListingPair> &listings) {
  const TriageResult &triage = *finding.triage;
  const CellRecord &cell = report.cells[finding.example];
  const std::string title = verdictAndKind(triage) + inFunction(triage);
  std::string body =
      element("h1", title) +
      element("p", fmt::format("{}, built with {} {}", cell.kernel, cell.toolchain(), variantOf(cell)),
              "faint") +
      element("p", meaningOf(triage.verdict)) + (triage.fix.empty() ? "" : element("p", triage.fix));
  if (triage.location)
    body += sourceSection(*triage.location);
  const Difference *difference = differenceOf(report, finding);
  body += difference != nullptr ? differenceSection(*difference) : element("pre", cell.reason);
  body += filesSection(finding.explanation.value());
  for (const ListingPair &pair : listings)
    body += element("h2", pair.title) + element("p", "A marked line is on one side only.", "faint") +
            "<div class=\"sides\">" + listingColumn(pair.good, pair.bad, "good") +
            listingColumn(pair.bad, pair.good, "bad") + "</div>\n";
  return fmt::format("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, "
                     "initial-scale=1\">\n{}\n<style>\n{}</style>\n{}{}</html>\n",
                     element("title", title),
                     readFile(resourceFolder() / "page/page.css", "page template", MiB), body,
                     evidenceSection(triage));
}

} // namespace wrongcode
