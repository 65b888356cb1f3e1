#include "report/json/output.h"

#include "baseline/baseline.h"
#include "report/json/hunt.h"
#include "report/json/known_bugs.h"
#include "report/json/shard.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

template <class Value> Json orNull(const std::optional<Value> &value) {
  return value ? Json(*value) : Json();
}
Json orNull(const std::string &text) { return text.empty() ? Json() : Json(text); }

template <class Value> Json nameOrNull(const std::optional<Value> &value) {
  return value ? Json(toString(*value)) : Json();
}

Json toJson(const Difference &difference) {
  Strings tests;
  for (const TestId &test : difference.tests)
    tests.push_back(test.name());
  Json first = Json::array();
  for (const Difference::DifferingValue &value : difference.first)
    first.push_back({{"place", value.position}, {"expected", value.expected}, {"actual", value.actual}});
  return {{"summary", difference.summary},
          {"output", difference.output},
          {"first", first},
          {"differing", difference.differing},
          {"total", difference.total},
          {"sizes", difference.sizes},
          {"ulps", orNull(difference.ulps)},
          {"other_outputs", difference.otherOutputs},
          {"stderr", orNull(difference.standardError)},
          {"tests", tests},
          {"test_output", orNull(difference.testOutput)}};
}

Json toJson(const std::optional<Location> &location) {
  return location ? Json{{"file", location->file},
                         {"line", location->line},
                         {"column", location->column == 0 ? Json() : Json(location->column)},
                         {"function", orNull(location->function)}}
                  : Json();
}

Json toJson(const Tally &tally) {
  const auto [low, high] = confidenceInterval(tally);
  return {{"runs", tally.runs},
          {"failures", tally.failures},
          {"rate", tally.rate()},
          {"interval", {low, high}},
          {"rules_out", tally.failures == 0 ? Json(rateRuledOut(tally.runs)) : Json()}};
}

Json toJson(const ToolchainRecord &toolchain) {
  Json json = {{"id", toolchain.id()},
               {"family", toString(toolchain.family)},
               {"version", toolchain.version},
               {"target", toolchain.target},
               {"cc", toolchain.cDriver.string()},
               {"cxx", toolchain.cxxDriver.string()}};
  if (!toolchain.fortranDriver.empty())
    json["fc"] = toolchain.fortranDriver.string();
  return json;
}

Json toJson(const KernelRecord &kernel) {
  Json options = Json::array();
  for (const Setting &setting : kernel.commandLine)
    options.push_back({{"key", setting.key}, {"value", setting.value}});
  return {{"kernel", kernel.name},     {"path", kernel.path.string()},     {"folder", kernel.folder.string()},
          {"sources", kernel.sources}, {"source_hash", kernel.sourceHash}, {"options", options}};
}

Json toJson(const CellCause &cause) {
  const TriageResult &triage = *cause.triage;
  return {{"verdict", toString(triage.verdict)},
          {"kind", nameOrNull(triage.kind)},
          {"location", toJson(triage.location)},
          {"tests", triage.tests},
          {"difference", triage.difference ? toJson(*triage.difference) : Json()},
          {"expected", cause.expected},
          {"baselined", cause.baselined}};
}

Json toJson(const CellRecord &cell) {
  Json causes = Json::array();
  for (const CellCause &cause : cell.causes)
    causes.push_back(toJson(cause));
  return {{"id", cell.id},
          {"kernel", cell.kernel},
          {"compiler", cell.compiler},
          {"target", cell.target},
          {"flags", cell.flags},
          {"matrix_flags", cell.matrixFlags},
          {"vector_bits", orNull(cell.vectorBits)},
          {"runner", cell.runner},
          {"source_hash", cell.sourceHash},
          {"outcome", orNull(cell.outcome)},
          {"ending", nameOrNull(cell.ending)},
          {"reference", orNull(cell.reference)},
          {"rival_reference", orNull(cell.rivalReference)},
          {"status", toString(cell.status)},
          {"reason", orNull(cell.reason)},
          {"commands", cell.commands},
          {"difference", cell.difference ? toJson(*cell.difference) : Json()},
          {"repetition", cell.tally ? toJson(*cell.tally) : Json()},
          {"verdict", causes.empty() ? Json() : causes[0]["verdict"]},
          {"kind", causes.empty() ? Json() : causes[0]["kind"]},
          {"expected", cell.isExpected()},
          {"baselined", cell.isBaselined()},
          {"causes", causes},
          {"not_compared", cell.notCompared}};
}

Json toJson(const Report &report, const Finding &finding) {
  const CellRecord &example = report.cells[finding.example];
  Args cells;
  for (const size_t index : finding.cells)
    cells.push_back(report.cells[index].id);
  Json json = {{"id", finding.id}, {"kernel", example.kernel}};
  json.update(triageJson(*finding.triage));
  json.update({{"tests", finding.tests},
               {"cells", cells},
               {"example", example.id},
               {"difference", example.difference ? toJson(*differenceOf(report, finding))
                                                 : Json{{"summary", example.reason}}},
               {"expected", finding.expected},
               {"baselined", finding.baselined},
               {"new", finding.news},
               {"fails", finding.fails},
               {"known_as", knownAsJson(finding.triage->knownAs)}});
  if (const auto &explanation = finding.explanation)
    json.update({{"patch", orNull(explanation->patch)},
                 {"reproducer", orNull(explanation->reproducer)},
                 {"draft", orNull(explanation->draft)},
                 {"page", orNull(explanation->page)},
                 {"pass", orNull(explanation->pass)},
                 {"workaround_flags", explanation->workaroundFlags},
                 {"notes", explanation->notes},
                 {"explained", explanation->finished}});
  return json;
}

Json toJson(const ReferenceFailure &failure) {
  return {{"kernel", failure.kernel},
          {"test", orNull(failure.test)},
          {"faults", evidenceJson(failure.faults)},
          {"error", orNull(failure.error)}};
}

Json toJson(const BaselineUse &use) {
  const auto listOf = [](const Baseline &entries) {
    Json list = Json::array();
    std::ranges::transform(entries, std::back_inserter(list), entryJson);
    return list;
  };
  return {{"file", use.file}, {"gone", listOf(use.gone)}, {"untested", listOf(use.untested)}};
}

/// Writes a document one entry to a line, so that no more than one entry is ever held as a tree.
class Writer {
public:
  void field(std::string_view name, const Json &value) { start(name) += compactJson(value); }

  template <class List, class Convert> void list(std::string_view name, const List &items, Convert convert) {
    start(name) += "[";
    for (const auto &item : items)
      (text += text.back() == '[' ? "\n    " : ",\n    ") += compactJson(convert(item));
    text += items.empty() ? "]" : "\n  ]";
  }

  std::string finish() { return std::move(text += "\n}\n"); }

private:
  std::string &start(std::string_view name) {
    return text += fmt::format("{}\n  \"{}\": ", text.empty() ? "{" : ",", name);
  }

  std::string text;
};

} // namespace

Json evidenceJson(const std::vector<Evidence> &evidence) {
  Json list = Json::array();
  for (const Evidence &one : evidence)
    list.push_back({{"check", toString(one.check)},
                    {"result", toString(one.result)},
                    {"message", one.message},
                    {"kind", nameOrNull(one.kind)},
                    {"location", toJson(one.location)},
                    {"commands", one.commands}});
  return list;
}

Json triageJson(const TriageResult &triage) {
  return {{"verdict", toString(triage.verdict)},          {"kind", nameOrNull(triage.kind)},
          {"location", toJson(triage.location)},          {"evidence", evidenceJson(triage.evidence)},
          {"also_found", evidenceJson(triage.alsoFound)}, {"mend", orNull(triage.fix)}};
}

std::string reportJson(const Report &report) {
  Json summary = {{"cells", report.cells.size()}};
  for (const Status status : AllStatuses)
    summary[toString(status)] = report.count(status);
  const auto convert = [](const auto &item) { return toJson(item); };

  Strings failOn;
  for (const Verdict verdict : report.failOn)
    failOn.push_back(toString(verdict));

  Writer writer;
  writer.field("schema_version", 1);
  writer.field("wrongcode_version", WRONGCODE_VERSION);
  writer.field("complete", report.complete);
  writer.field("settings", {{"dry_run", report.dryRun},
                            {"triage", report.triaged},
                            {"require_all", report.requireAll},
                            {"allow_skipped", report.allowSkipped},
                            {"fail_on", failOn}});
  writer.field("summary", summary);
  writer.field("errors", report.errors);
  writer.field("notes", report.notes);
  writer.field("untested", report.untested);
  writer.field("not_compared", report.notCompared);
  writer.field("baseline", report.baseline ? toJson(*report.baseline) : Json());
  writer.list("findings", report.findings, [&](const Finding &finding) { return toJson(report, finding); });
  if (!report.referenceFailures.empty())
    writer.list("reference_failures", report.referenceFailures, convert);
  writer.list("toolchains", report.toolchains, convert);
  writer.list("kernels", report.kernels, convert);
  writer.list("cells", report.cells, convert);
  writer.list("references", report.references, convert);
  if (report.shard)
    writer.field("shard", shardJson(*report.shard));
  if (report.hunt)
    writer.field("hunt", huntJson(*report.hunt));
  if (report.knownBugs) {
    writer.field("workaround", commonWorkaroundJson(*report.knownBugs));
    writer.list("workarounds", *report.knownBugs, workaroundsJson);
  }
  return writer.finish();
}

} // namespace wrongcode
