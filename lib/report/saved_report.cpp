#include "report/saved_report.h"

#include "support/error.h"
#include "support/resources.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

using Stored = nlohmann::json;

/// A report has an entry for each of up to a million cells.
class Entries {
public:
  Entries(const Stored &report, const char *list, const char *key) : list(list) {
    for (const Stored &entry : report.at(list))
      byKey.emplace(entry.at(key), &entry);
  }

  [[nodiscard]] const Stored &at(const std::string &key) const {
    const auto found = byKey.find(key);
    if (found == byKey.end())
      throw Error("its {} lack the entry '{}'", list, key);
    return *found->second;
  }

private:
  const char *list;
  std::unordered_map<std::string, const Stored *> byKey;
};

CellRecord storedCell(const Stored &json) {
  CellRecord cell;
  json.at("id").get_to(cell.id);
  json.at("compiler").get_to(cell.compiler);
  json.at("target").get_to(cell.target);
  json.at("flags").get_to(cell.flags);
  json.at("matrix_flags").get_to(cell.matrixFlags);
  json.at("runner").get_to(cell.runner);
  if (!json.at("vector_bits").is_null())
    cell.vectorBits = json.at("vector_bits").get<int>();
  if (!json.at("rival_reference").is_null())
    json.at("rival_reference").get_to(cell.rivalReference);
  return cell;
}

KernelRecord storedKernel(const Stored &json) {
  KernelRecord kernel;
  json.at("kernel").get_to(kernel.name);
  json.at("sources").get_to(kernel.sources);
  json.at("source_hash").get_to(kernel.sourceHash);
  kernel.path = json.value("path", isManifest(kernel.name) ? kernel.name : kernel.sources.at(0));
  kernel.folder = json.value("folder", ".");
  for (const Stored &option : json.at("options"))
    kernel.commandLine.push_back({option.at("key"), option.at("value"), "."});
  return kernel;
}

Toolchain storedToolchain(const Stored &json) {
  Toolchain toolchain;
  toolchain.family = json.at("family") == toString(Family::Gcc) ? Family::Gcc : Family::Clang;
  json.at("version").get_to(toolchain.version);
  json.at("target").get_to(toolchain.target);
  toolchain.cDriver = json.at("cc").get<std::string>();
  return toolchain;
}

std::vector<SavedFinding> storedFindings(const Stored &report) {
  if (!report.is_object() || !report.contains("findings") || !report.contains("cells"))
    throw Error("it is not what wrongcode run --json writes");
  if (const int version = report.at("schema_version"); version != 1)
    throw Error("its schema_version is {}; this wrongcode reads 1", version);
  const Entries cells(report, "cells", "id");
  const Entries references(report, "references", "id");
  const Entries kernels(report, "kernels", "kernel");
  const Entries toolchains(report, "toolchains", "id");
  std::vector<SavedFinding> findings;
  for (const Stored &json : report.at("findings")) {
    const Stored &example = cells.at(json.at("example"));
    const CellRecord cell = storedCell(example);
    const CellRecord reference = storedCell(references.at(example.at("reference")));
    findings.push_back({json.at("id"), json.at("verdict"), storedKernel(kernels.at(json.at("kernel"))), cell,
                        reference, storedToolchain(toolchains.at(cell.toolchain())),
                        storedToolchain(toolchains.at(reference.toolchain()))});
  }
  return findings;
}

/// At its old path, or else one of the same version on the PATH.
const Toolchain *toolchainLike(Workbench &bench, const Toolchain &stored) {
  const std::string wanted = findProgram(stored.cDriver) ? stored.cDriver.string() : "all";
  for (const Toolchain *toolchain : bench.catalog.select(wanted, stored.target))
    if (toolchain->missing.empty() && toolchain->family == stored.family &&
        toolchain->version == stored.version)
      return toolchain;
  throw Error(
      "the report was made with {} {} for {}, which is no longer at {}; give the kernel and --cc instead",
      toString(stored.family), stored.version, stored.target, stored.cDriver.string());
}

} // namespace

std::vector<SavedFinding> readFindings(const fs::path &report) {
  const std::string text = readFile(report, "report", 4 * GiB);
  try {
    return storedFindings(Stored::parse(text));
  } catch (const std::exception &error) {
    const std::string_view message = error.what();
    throw Error("cannot read the report {}: {}", displayPath(report),
                abbreviate(message.substr(message.starts_with("[json") ? message.find("] ") + 2 : 0), 300));
  }
}

SavedFinding chooseFinding(const std::vector<SavedFinding> &findings, const std::string &id,
                           const fs::path &report) {
  if (findings.empty())
    throw Error("no divergence: {} has no finding", displayPath(report));
  Words known;
  std::vector<const SavedFinding *> fitting;
  for (const SavedFinding &finding : findings) {
    known.push_back(fmt::format("{}  {}: {}", finding.id, finding.kernel.name, finding.verdict));
    if (finding.id.starts_with(lowerCase(trim(id))))
      fitting.push_back(&finding);
  }
  if (fitting.size() == 1 || id.empty())
    return *fitting[0];
  throw Error("{} has {} finding '{}'; it has:\n{}", displayPath(report),
              fitting.empty() ? "no" : "more than one", id, join(known, "\n"));
}

Kernel reloadKernel(const SavedFinding &finding, const fs::path &report) {
  const KernelRecord &stored = finding.kernel;
  // A report often comes from CI, where the checkout lay elsewhere.
  const fs::path beside = absoluteFrom(".", report).parent_path();
  const std::array<std::pair<fs::path, fs::path>, 4> places = {{{".", stored.name},
                                                                {beside, beside / stored.name},
                                                                {stored.folder, stored.path},
                                                                {".", resourceFolder() / stored.name}}};
  std::optional<fs::path> changed;
  for (const auto &[folder, path] : places) {
    if (std::error_code ignored; !fs::exists(path, ignored))
      continue;
    if (loadKernel(path, {}).sourceHash != stored.sourceHash) {
      changed = changed.value_or(path);
      continue;
    }
    std::vector<Setting> settings = stored.commandLine;
    for (Setting &setting : settings)
      setting.base = path == stored.path && fs::exists(stored.folder) ? stored.folder : folder;
    return loadKernel(path, settings);
  }
  if (changed)
    throw Error("the source of {} has changed since {} was made; run again, or give the kernel itself",
                displayPath(*changed), displayPath(report));
  throw Error("the report's kernel {} is not here, nor at {}", stored.name, stored.path.string());
}

Matrix matrixOf(Workbench &bench, const SavedFinding &finding, const Kernel &kernel) {
  if (!finding.cell.rivalReference.empty())
    throw Error(
        "in finding {} the unoptimised builds of two compilers disagree, so optimisation is not the cause",
        finding.id);
  const auto cellOf = [&](const CellRecord &record, const Toolchain &stored) {
    Cell cell;
    cell.id = record.id;
    cell.kernel = &kernel;
    cell.matrixFlags = record.matrixFlags;
    cell.setup = {toolchainLike(bench, stored), record.flags, {record.runner, record.vectorBits}};
    return cell;
  };
  Matrix matrix{
      {cellOf(finding.cell, finding.toolchain)}, {cellOf(finding.reference, finding.referenceToolchain)}, {}};
  const Setup &setup = matrix.cells[0].setup;
  const FlagFacts &facts = bench.builder.facts(*setup.toolchain, linkLanguage(kernel.sources), setup.flags);
  if (const std::string obstacle =
          bench.runners.obstacle(*setup.toolchain, facts, setup.runner, kernel.options.requiredFeatures);
      !obstacle.empty())
    throw Error("the cell of finding {} cannot run here: {}", finding.id, obstacle);
  matrix.cells[0].reference = 0;
  return matrix;
}

} // namespace wrongcode
