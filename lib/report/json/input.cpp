#include "baseline/baseline.h"
#include "kernel/kernel.h"
#include "report/json/hunt.h"
#include "report/json/known_bugs.h"
#include "report/json/output.h"
#include "report/json/shard.h"
#include "support/error.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// Nothing for a field that is null, or that an earlier release did not write.
template <class Value> std::optional<Value> optionalField(const Json &json, const char *key) {
  const auto found = json.find(key);
  return found == json.end() || found->is_null() ? std::nullopt : std::optional(found->get<Value>());
}

std::string textField(const Json &json, const char *key) {
  return optionalField<std::string>(json, key).value_or("");
}

std::shared_ptr<const Difference> storedDifference(const Json &json) {
  if (json.is_null())
    return nullptr;
  Difference difference;
  json.at("summary").get_to(difference.summary);
  json.at("output").get_to(difference.output);
  difference.inEnding = difference.output == "ending";
  for (const Json &value : json.at("first"))
    difference.first.push_back({value.at("place"), value.at("expected"), value.at("actual")});
  json.at("differing").get_to(difference.differing);
  json.at("total").get_to(difference.total);
  json.at("sizes").get_to(difference.sizes);
  json.at("other_outputs").get_to(difference.otherOutputs);
  difference.ulps = optionalField<double>(json, "ulps");
  difference.standardError = textField(json, "stderr");
  difference.testOutput = textField(json, "test_output");
  for (const std::string &name : json.value("tests", Strings()))
    difference.tests.push_back({.frameworksName = name});
  return std::make_shared<const Difference>(std::move(difference));
}

std::optional<Location> storedLocation(const Json &json) {
  if (json.is_null())
    return std::nullopt;
  const std::string file = json.at("file");
  return Location{file, json.at("line"), optionalField<size_t>(json, "column").value_or(0),
                  absoluteFrom(".", file), textField(json, "function")};
}

std::optional<FaultKind> storedKind(const Json &json) {
  const auto name = optionalField<std::string>(json, "kind");
  if (name && !findKind(*name))
    throw Error("unknown kind '{}'", *name);
  return name ? findKind(*name) : std::nullopt;
}

Evidence storedEvidence(const Json &json) {
  return {parseCheck(json.at("check").get<std::string>()),
          parseEvidenceResult(json.at("result").get<std::string>()),
          json.at("message"),
          storedKind(json),
          storedLocation(json.at("location")),
          json.at("commands").get<Strings>()};
}

TriageResult storedVerdict(const Json &json) {
  return {parseVerdict(json.at("verdict").get<std::string>()), storedKind(json)};
}

/// A cell that has no list of causes is its own one cause, without a location.
CellCause storedCause(const Json &json) {
  TriageResult triage = storedVerdict(json);
  triage.location = storedLocation(json.value("location", Json()));
  triage.tests = json.value("tests", Strings());
  if (json.contains("location"))
    triage.difference = storedDifference(json.at("difference"));
  return {std::make_shared<const TriageResult>(std::move(triage)), json.at("expected"),
          json.value("baselined", false)};
}

CellRecord storedCell(const Json &json) {
  CellRecord cell;
  json.at("id").get_to(cell.id);
  json.at("kernel").get_to(cell.kernel);
  json.at("compiler").get_to(cell.compiler);
  json.at("target").get_to(cell.target);
  json.at("flags").get_to(cell.flags);
  json.at("matrix_flags").get_to(cell.matrixFlags);
  json.at("runner").get_to(cell.runner);
  json.at("source_hash").get_to(cell.sourceHash);
  json.at("commands").get_to(cell.commands);
  cell.vectorBits = optionalField<int>(json, "vector_bits");
  cell.outcome = textField(json, "outcome");
  if (const auto ending = optionalField<std::string>(json, "ending"))
    cell.ending = parseEnding(*ending);
  cell.reference = textField(json, "reference");
  cell.rivalReference = textField(json, "rival_reference");
  cell.status = parseStatus(json.at("status"));
  cell.reason = textField(json, "reason");
  cell.difference = storedDifference(json.at("difference"));
  cell.notCompared = json.value("not_compared", Strings());
  if (const Json tally = json.value("repetition", Json()); !tally.is_null()) {
    cell.tally = {tally.at("runs"), tally.at("failures")};
    if (cell.tally->runs == 0 || cell.tally->runs > 1'000'000 || cell.tally->failures > cell.tally->runs)
      throw Error("the repetition of the cell {} is not valid", cell.id);
  }
  if (json.contains("causes"))
    std::ranges::transform(json.at("causes"), std::back_inserter(cell.causes), storedCause);
  else if (!json.at("verdict").is_null())
    cell.causes = {storedCause(json)};
  return cell;
}

KernelRecord storedKernel(const Json &json) {
  KernelRecord kernel;
  json.at("kernel").get_to(kernel.name);
  json.at("sources").get_to(kernel.sources);
  json.at("source_hash").get_to(kernel.sourceHash);
  kernel.path = json.value("path", kernel.sources.size() == 1 && !isManifest(kernel.name) ? kernel.sources[0]
                                                                                          : kernel.name);
  kernel.folder = json.value("folder", ".");
  for (const Json &option : json.at("options"))
    kernel.commandLine.push_back({option.at("key"), option.at("value"), "."});
  return kernel;
}

ToolchainRecord storedToolchain(const Json &json) {
  ToolchainRecord toolchain;
  const std::string id = json.at("id");
  toolchain.name = id.substr(0, id.rfind('/'));
  toolchain.family = parseFamily(json.at("family"));
  json.at("version").get_to(toolchain.version);
  json.at("target").get_to(toolchain.target);
  toolchain.cDriver = json.at("cc").get<std::string>();
  toolchain.cxxDriver = json.at("cxx").get<std::string>();
  toolchain.fortranDriver = json.value("fc", "");
  return toolchain;
}

template <class Convert> auto storedList(const Json &list, Convert convert) {
  std::vector<decltype(convert(list))> items;
  items.reserve(list.size());
  for (const Json &item : list)
    items.push_back(convert(item));
  return items;
}

/// A report has an entry for each of up to a million cells.
class Positions {
public:
  template <class List, class Key> Positions(const char *name, const List &list, Key key) : name(name) {
    for (size_t i = 0; i < list.size(); ++i)
      byKey.emplace(std::invoke(key, list[i]), i);
  }

  size_t operator()(const std::string &key) const {
    const auto found = byKey.find(key);
    if (found == byKey.end())
      throw Error("its {} lack the entry '{}'", name, key);
    return found->second;
  }

private:
  const char *name;
  std::unordered_map<std::string, size_t> byKey;
};

Finding storedFinding(const Json &json, std::vector<CellRecord> &cells, const Positions &cellAt) {
  Finding finding{json.at("id"),
                  {},
                  cellAt(json.at("example")),
                  json.at("expected"),
                  json.value("baselined", false),
                  json.at("fails"),
                  json.value("new", Strings())};
  for (const Json &id : json.at("cells"))
    finding.cells.push_back(cellAt(id));
  TriageResult triage = storedVerdict(json);
  triage.location = storedLocation(json.at("location"));
  triage.evidence = storedList(json.at("evidence"), storedEvidence);
  triage.fix = textField(json, "mend");
  triage.alsoFound = storedList(json.value("also_found", Json::array()), storedEvidence);
  triage.knownAs = knownAsFrom(json.value("known_as", Json()));
  for (const size_t cell : finding.cells)
    indexOfCause(cells[cell], triage);
  CellCause &cause = cells[finding.example].causes[indexOfCause(cells[finding.example], triage)];
  std::tie(triage.tests, triage.difference) = std::tie(cause.triage->tests, cause.triage->difference);
  finding.triage = cause.triage = std::make_shared<const TriageResult>(std::move(triage));
  finding.tests = json.value("tests", Strings());
  if (json.contains("explained"))
    finding.explanation = {textField(json, "patch"),        textField(json, "reproducer"),
                           textField(json, "draft"),        textField(json, "page"),
                           textField(json, "pass"),         json.at("workaround_flags").get<Args>(),
                           json.at("notes").get<Strings>(), json.at("explained")};
  return finding;
}

ReferenceFailure storedReferenceFailure(const Json &json) {
  return {json.at("kernel"), textField(json, "test"), storedList(json.at("faults"), storedEvidence),
          textField(json, "error")};
}

void requireWhatCellsName(const Report &report) {
  const Positions references("references", report.references, &CellRecord::id);
  const Positions kernels("kernels", report.kernels, &KernelRecord::name);
  const Positions toolchains("toolchains", report.toolchains, &ToolchainRecord::id);
  for (const CellRecord &cell : report.cells) {
    kernels(cell.kernel);
    if (!cell.causes.empty() || cell.difference || !cell.reference.empty()) {
      toolchains(cell.toolchain());
      toolchains(report.references[references(cell.reference)].toolchain());
    }
    if (!cell.rivalReference.empty())
      references(cell.rivalReference);
  }
}

Report storedReport(const Json &json) {
  if (!json.is_object() || !json.contains("findings") || !json.contains("cells"))
    throw Error("it is not what wrongcode run --json writes");
  if (const int version = json.at("schema_version"); version != 1)
    throw Error("its schema_version is {}; this wrongcode reads 1", version);
  Report report;
  json.at("complete").get_to(report.complete);
  const Json &settings = json.at("settings");
  settings.at("dry_run").get_to(report.dryRun);
  settings.at("triage").get_to(report.triaged);
  settings.at("require_all").get_to(report.requireAll);
  for (const std::string name : settings.at("fail_on"))
    report.failOn.push_back(parseVerdict(name));
  json.at("errors").get_to(report.errors);
  json.at("notes").get_to(report.notes);
  report.allowSkipped = settings.value("allow_skipped", false);
  report.untested = json.value("untested", Strings());
  report.notCompared = json.value("not_compared", report.notCompared);
  report.toolchains = storedList(json.at("toolchains"), storedToolchain);
  report.kernels = storedList(json.at("kernels"), storedKernel);
  report.cells = storedList(json.at("cells"), storedCell);
  report.references = storedList(json.at("references"), storedCell);
  const Positions cellAt("cells", report.cells, &CellRecord::id);
  for (const Json &finding : json.at("findings"))
    report.findings.push_back(storedFinding(finding, report.cells, cellAt));
  report.referenceFailures =
      storedList(json.value("reference_failures", Json::array()), storedReferenceFailure);
  requireWhatCellsName(report);
  if (const Json use = json.value("baseline", Json()); !use.is_null())
    report.baseline = {use.at("file"), storedList(use.at("gone"), entryFrom),
                       storedList(use.at("untested"), entryFrom)};
  if (json.contains("workarounds"))
    report.knownBugs = storedList(json.at("workarounds"), workaroundsFrom);
  if (json.contains("shard"))
    report.shard = shardFrom(json.at("shard"));
  if (json.contains("hunt")) {
    report.hunt = huntFrom(json.at("hunt"));
    const auto requireFinding = [&](const HuntHit &hit) {
      if (const CellRecord *cell = report.findCellOf(hit.kernel); cell == nullptr || cell->causes.empty() ||
                                                                  !hit.kernel.starts_with("hunt/") ||
                                                                  hasText(hit.kernel, ".."))
        throw Error("its hunt names {}, which is none of its findings", hit.kernel);
    };
    std::ranges::for_each(report.hunt->pending, requireFinding);
    std::ranges::for_each(report.hunt->faults, requireFinding, &HuntFault::first);
  }
  return report;
}

} // namespace

Report readReport(const fs::path &file) {
  const std::string text = readFile(file, "report", 4 * GiB);
  try {
    return storedReport(Json::parse(text));
  } catch (const std::exception &error) {
    const std::string_view message = error.what();
    throw Error("cannot read the report {}: {}", displayPath(file),
                abbreviate(message.substr(message.starts_with("[json") ? message.find("] ") + 2 : 0), 300));
  }
}

} // namespace wrongcode
