#include "report/formats/formats.h"
#include "report/terminal/terminal.h"
#include "support/json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// In SARIF's plain text, braces are placeholders and "[text](target)" is a link.
Json sarifMessage(const std::string &text) {
  return {{"text", replaceAll(replaceAll(replaceAll(printable(text), "{", "{{"), "}", "}}"), "](", "] (")}};
}

Json artifactAt(const std::string &file) {
  std::string uri;
  for (const unsigned char c : file)
    uri += std::isalnum(c) != 0 || contains(std::string_view("/-._~"), static_cast<char>(c))
               ? std::string(1, static_cast<char>(c))
               : fmt::format("%{:02X}", c);
  return file.starts_with('/') ? Json{{"uri", "file://" + uri}}
                               : Json{{"uri", uri}, {"uriBaseId", "%SRCROOT%"}};
}

Json sarifResult(const Report &report, const Finding &finding, const std::string &rule) {
  const CellRecord &example = report.cells[finding.example];
  const Location where = finding.triage->location.value_or(Location{example.kernel, 1, 0, {}});
  Json region = {{"startLine", where.line}};
  if (where.column > 0)
    region["startColumn"] = where.column;
  Json result = {
      {"ruleId", rule},
      {"level", finding.fails ? "error" : "note"},
      {"message", sarifMessage(titleOf(report, finding) + ".\n" + join(gistOf(report, finding), "\n"))},
      {"locations", Json::array({{{"physicalLocation",
                                   {{"artifactLocation", artifactAt(where.file)}, {"region", region}}}}})},
      // GitHub reads only the second, and without it tells findings apart by the text of their line.
      {"partialFingerprints", {{"wrongcodeFinding/v1", finding.id}, {"primaryLocationLineHash", finding.id}}},
      {"properties",
       {{"kernel", example.kernel},
        {"tests", finding.tests},
        {"cells", finding.cells.size()},
        {"commands", example.commands}}}};
  if (!where.function.empty())
    result["locations"][0]["logicalLocations"] =
        Json::array({{{"fullyQualifiedName", where.function}, {"kind", "function"}}});
  if (finding.expected || finding.baselined)
    result["suppressions"] = Json::array({{{"kind", finding.expected ? "inSource" : "external"},
                                           {"justification", whyItDoesNotFail(finding)}}});
  if (report.baseline)
    result["baselineState"] = finding.news.empty() ? "unchanged" : "new";
  return result;
}

Json sarifInvocation(const Report &report) {
  Json notifications = Json::array();
  const auto notify = [&](const char *level, const std::string &text) {
    notifications.push_back({{"level", level}, {"message", sarifMessage(text)}});
  };
  for (const std::string &error : report.errors)
    notify("error", error);
  for (const auto &[reason, count] : reasonsForSkipping(report))
    notify("warning", fmt::format("{} skipped, so not tested: {}", counted(count, "cell"), reason));
  for (const std::string &note : report.notes)
    notify("note", note);
  const ExitStatus status = exitStatusOf(report);
  return {{"executionSuccessful",
           (status == Success || status == FindingFails) && report.errors.empty() && !report.dryRun},
          {"exitCode", status},
          {"exitCodeDescription", resultOf(report)},
          {"toolExecutionNotifications", notifications}};
}

} // namespace

std::string sarifReport(const Report &report) {
  Json rules = Json::array();
  Json results = Json::array();
  Strings known;
  for (const Finding &finding : report.findings) {
    const TriageResult &triage = *finding.triage;
    const std::string rule = toString(triage.verdict) + (triage.kind ? "/" + toString(triage.kind) : "");
    const std::string meaning(meaningOf(triage.verdict));
    if (!contains(known, rule))
      rules.push_back({{"id", rule},
                       {"shortDescription", sarifMessage(verdictAndKind(triage))},
                       {"fullDescription", sarifMessage(meaning)},
                       {"help", sarifMessage(triage.fix.empty() ? meaning : triage.fix)}});
    addOnce(known, rule);
    results.push_back(sarifResult(report, finding, rule));
  }
  const Json run = {
      {"tool", {{"driver", {{"name", "wrongcode"}, {"version", WRONGCODE_VERSION}, {"rules", rules}}}}},
      {"invocations", Json::array({sarifInvocation(report)})},
      {"results", results}};
  const Json log = {
      {"$schema",
       "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Json::array({run})}};
  return replaceAll(compactJson(log), "##[", "#\\u0023[") + "\n";
}

} // namespace wrongcode
