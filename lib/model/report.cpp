#include "model/report.h"

namespace wrongcode {

size_t Report::count(Status status) const {
  return static_cast<size_t>(std::ranges::count(cells, status, &CellRecord::status));
}

const CellRecord *Report::findReference(const std::string &id) const {
  const auto remembered = [&]() -> const CellRecord * {
    const auto place = referencePlaces.find(id);
    return place != referencePlaces.end() && place->second < references.size() &&
                   references[place->second].id == id
               ? &references[place->second]
               : nullptr;
  };
  if (!id.empty() && remembered() == nullptr)
    for (size_t i = references.size(); i-- > 0;)
      referencePlaces[references[i].id] = i;
  return remembered();
}

const CellRecord *Report::findCellOf(const std::string &kernel) const {
  const auto found = std::ranges::find(cells, kernel, &CellRecord::kernel);
  return found == cells.end() ? nullptr : &*found;
}

const ToolchainRecord *Report::findToolchain(const std::string &id) const {
  const auto found = std::ranges::find(toolchains, id, &ToolchainRecord::id);
  return found == toolchains.end() ? nullptr : &*found;
}

void addUntested(Report &report, const Strings &reasons) {
  append(report.untested, reasons);
  for (const std::string &reason : reasons)
    if (report.allowSkipped)
      report.notes.push_back("not tested: " + reason);
    else
      report.errors.push_back(untestedError(reason));
}

void allowUntested(Report &report) {
  if (std::exchange(report.allowSkipped, true))
    return;
  for (const std::string &reason : report.untested)
    std::erase(report.errors, untestedError(reason));
  addUntested(report, std::exchange(report.untested, {}));
}

std::string untestedError(const std::string &reason) {
  return reason + "\n--allow-skipped accepts a run that was partly tested, but not one that tested nothing";
}

void eraseKernel(Report &report, const std::string &kernel) {
  std::erase_if(report.kernels, [&](const KernelRecord &one) { return one.name == kernel; });
  for (auto *list : {&report.cells, &report.references})
    std::erase_if(*list, [&](const CellRecord &one) { return one.kernel == kernel; });
}

void copyKernel(Report &to, const Report &from, const std::string &kernel) {
  eraseKernel(to, kernel);
  const auto isOfIt = [&](const std::string &name) { return name == kernel; };
  std::ranges::copy_if(from.kernels, std::back_inserter(to.kernels), isOfIt, &KernelRecord::name);
  std::ranges::copy_if(from.cells, std::back_inserter(to.cells), isOfIt, &CellRecord::kernel);
  std::ranges::copy_if(from.references, std::back_inserter(to.references), isOfIt, &CellRecord::kernel);
  for (const ToolchainRecord &toolchain : from.toolchains)
    if (to.findToolchain(toolchain.id()) == nullptr)
      to.toolchains.push_back(toolchain);
}

std::string findingId(const std::string &kernel, const TriageResult &triage) {
  return Hasher().add(kernel).add(toString(triage.verdict)).add(toString(triage.kind)).id();
}

std::vector<Finding> findingsOf(const Report &report) {
  std::vector<Finding> findings;
  std::unordered_map<std::string, size_t> indexes;
  for (size_t i = 0; i < report.cells.size(); ++i) {
    const CellRecord &cell = report.cells[i];
    if (!cell.triage)
      continue;
    const std::string id = findingId(cell.kernel, *cell.triage);
    const auto [entry, isNew] = indexes.emplace(id, findings.size());
    if (isNew)
      findings.push_back({.id = id, .cells = {}});
    findings[entry->second].cells.push_back(i);
  }
  for (Finding &finding : findings) {
    // The most telling cell: one that nobody expected, and that differs from its own reference.
    finding.example = *std::ranges::min_element(finding.cells, {}, [&](size_t i) {
      const CellRecord &cell = report.cells[i];
      return std::tuple(cell.expected, !cell.rivalReference.empty(), cell.tally && cell.tally->failures == 0);
    });
    const CellRecord &example = report.cells[finding.example];
    finding.expected = example.expected;
    finding.baselined = !finding.expected && std::ranges::all_of(finding.cells, [&](size_t i) {
      return report.cells[i].expected || report.cells[i].baselined;
    });
    finding.fails =
        !finding.expected && !finding.baselined && contains(report.failOn, example.triage->verdict);
  }
  return findings;
}

ExitStatus exitStatusOf(const Report &report) {
  if (!report.complete)
    return InterruptedStatus;
  if (std::ranges::any_of(report.findings, &Finding::fails))
    return FindingFails;
  if (report.dryRun || (report.shard && report.cells.empty()))
    return report.errors.empty() ? Success : NotDone;
  const size_t skipped = report.count(Status::Skipped);
  const bool done =
      report.errors.empty() && skipped < report.cells.size() && (skipped == 0 || !report.requireAll);
  return done ? Success : NotDone;
}

} // namespace wrongcode
