#include "report/report.h"

namespace wrongcode {
namespace {

bool isExpected(const Cell &cell, const Judgement &judgement, bool triaged) {
  return std::ranges::any_of(cell.kernel->options.expectations, [&](const Expectation &expectation) {
    const auto fits = [&](const std::string &pattern) { return cell.setup.toolchain->matches(pattern); };
    if (!expectation.toolchains.empty() && std::ranges::none_of(expectation.toolchains, fits))
      return false;
    return (!triaged && judgement.verdict == "undetermined") ||
           (expectation.verdict == judgement.verdict &&
            (!expectation.kind || expectation.kind == judgement.kind));
  });
}

CellRecord recordOf(const Matrix &matrix, const Cell &cell, const CellResult &result,
                    const std::string &program) {
  Setup setup = cell.setup;
  CellRecord record;
  record.id = cell.id;
  record.kernel = cell.kernel->name;
  record.compiler = setup.toolchain->name;
  record.target = setup.toolchain->target;
  record.flags = setup.flags;
  record.matrixFlags = cell.matrixFlags;
  record.vectorBits = setup.runner.vectorBits;
  record.runner = setup.runner.command;
  record.sourceHash = cell.kernel->sourceHash;
  if (result.outcome) {
    record.outcome = result.outcome->id();
    record.ending = toString(result.outcome->ending);
  }
  if (cell.reference)
    record.reference = matrix.references[*cell.reference].id;
  if (result.rivalReference)
    record.rivalReference = matrix.references[*result.rivalReference].id;
  record.status = result.status;
  record.reason = result.reason;
  if (result.repetition) {
    record.tally = result.repetition->tally;
    append(setup.environment, result.repetition->environment);
  }
  if (setup.toolchain->missing.empty())
    record.commands = reproduction(*cell.kernel, setup, program, result.quickLink);
  record.difference = result.difference;
  return record;
}

void recordParticipants(Report &report, const Cell &cell) {
  const Toolchain &toolchain = *cell.setup.toolchain;
  if (toolchain.missing.empty() && std::ranges::find(report.toolchains, toolchain.fingerprint,
                                                     &Toolchain::fingerprint) == report.toolchains.end())
    report.toolchains.push_back(toolchain);
}

} // namespace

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

const Toolchain *Report::findToolchain(const std::string &id) const {
  const auto found = std::ranges::find(toolchains, id, &Toolchain::id);
  return found == toolchains.end() ? nullptr : &*found;
}

void recordResults(Report &report, const Matrix &matrix, const MatrixResults &results,
                   const Judgements &judgements) {
  report.complete &= results.complete;
  if (auto &shard = report.shard)
    std::tie(shard->errors, shard->notes, shard->sightings, shard->untested) =
        std::tuple(report.errors, report.notes + matrix.notes, results.sightings, matrix.untested);
  append(report.errors, results.errors);
  addUntested(report, results.untested);
  append(report.notes, matrix.notes + results.notes);
  report.cells.reserve(matrix.cells.size());
  for (size_t i = 0; i < matrix.cells.size(); ++i) {
    const Cell &cell = matrix.cells[i];
    recordParticipants(report, cell);
    if (i == 0 || matrix.cells[i - 1].kernel != cell.kernel) {
      report.kernels.push_back({cell.kernel->name,
                                cell.kernel->path,
                                fs::current_path(),
                                {},
                                cell.kernel->sourceHash,
                                cell.kernel->commandLine});
      for (const Source &source : cell.kernel->sources)
        report.kernels.back().sources.push_back(source.path);
    }
    CellRecord &record = report.cells.emplace_back(recordOf(matrix, cell, results.cells[i], "cell.bin"));
    record.judgement = judgements[i];
    record.expected = record.judgement && isExpected(cell, *record.judgement, report.triaged);
  }
  for (size_t i = 0; i < matrix.references.size(); ++i) {
    recordParticipants(report, matrix.references[i]);
    report.references.push_back(
        recordOf(matrix, matrix.references[i], results.references[i], "reference.bin"));
  }
  report.findings = findingsOf(report);
}

void addUntested(Report &report, const Words &reasons) {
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
    std::erase_if(report.errors, [&](const std::string &error) { return error.starts_with(reason); });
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
  for (const Toolchain &toolchain : from.toolchains)
    if (to.findToolchain(toolchain.id()) == nullptr)
      to.toolchains.push_back(toolchain);
}

std::string findingId(const std::string &kernel, const Judgement &judgement) {
  return Hasher().add(kernel).add(judgement.verdict).add(judgement.kind.value_or("")).id();
}

std::vector<Finding> findingsOf(const Report &report) {
  std::vector<Finding> findings;
  std::unordered_map<std::string, size_t> indexes;
  for (size_t i = 0; i < report.cells.size(); ++i) {
    const CellRecord &cell = report.cells[i];
    if (!cell.judgement)
      continue;
    const std::string id = findingId(cell.kernel, *cell.judgement);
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
        !finding.expected && !finding.baselined && contains(report.failOn, example.judgement->verdict);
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
