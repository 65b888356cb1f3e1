#include "baseline/baseline.h"
#include "report/formats/formats.h"
#include "report/markup.h"
#include "report/terminal/terminal.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string annotationText(std::string_view text) {
  const std::string shown = withoutCiCommands(printable(abbreviate(text, 4000)), false);
  return replaceAll(replaceAll(shown, "%", "%25"), "\n", "%0A");
}

std::string annotationProperty(std::string_view text) {
  return replaceAll(replaceAll(annotationText(text), ":", "%3A"), ",", "%2C");
}

/// GitHub shows ten of each level for a step, and drops the rest without a word.
std::string annotationsAt(std::string_view level, Strings annotations) {
  constexpr size_t mostShown = 10;
  if (const size_t count = annotations.size(); count > mostShown) {
    annotations.resize(mostShown - 1);
    annotations.push_back(
        fmt::format("title=wrongcode::and {} more; the report has them all", count - annotations.size()));
  }
  std::string lines;
  for (const std::string &annotation : annotations)
    lines += fmt::format("::{} {}\n", level, annotation);
  return lines;
}

} // namespace

std::string githubAnnotations(const Report &report) {
  const auto titled = [](std::string_view title, std::string_view text) {
    return fmt::format("title={}::{}", annotationProperty(title), annotationText(text));
  };
  Strings errors;
  Strings warnings;
  Strings notices;
  for (const Finding &finding : report.findings) {
    const CellRecord &example = report.cells[finding.example];
    const Location where = finding.triage->location.value_or(Location{example.kernel, 1, 0, {}});
    const std::string title =
        titleOf(report, finding) + (finding.fails ? "" : fmt::format(", {}", whyItDoesNotFail(finding)));
    (finding.fails ? errors : notices)
        .push_back(fmt::format("file={},line={},{}{}", annotationProperty(where.file), where.line,
                               where.column > 0 ? fmt::format("col={},", where.column) : "",
                               titled(title, join(gistOf(report, finding), "\n"))));
  }
  for (const std::string &error : report.errors)
    errors.push_back(titled("wrongcode did not do its job", error));
  if (errors.empty() && exitStatusOf(report) != Success)
    errors.push_back(titled("wrongcode did not do its job", resultOf(report)));
  for (const auto &[reason, count] : reasonsForSkipping(report))
    warnings.push_back(titled(counted(count, "cell") + " skipped, so not tested", reason));
  for (const std::string &note : report.notes)
    notices.push_back(titled("wrongcode", note));
  for (const BaselineEntry &entry : report.baseline.value_or(BaselineUse()).gone)
    notices.push_back(titled("In the baseline, but no longer found", describe(entry)));
  return annotationsAt("error", errors) + annotationsAt("warning", warnings) +
         annotationsAt("notice", notices);
}

} // namespace wrongcode
