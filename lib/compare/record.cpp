#include "compare/record.h"

#include "compare/tests.h"

namespace wrongcode {
namespace {

bool isExpected(const Cell &cell, const TriageResult &triage, bool triaged) {
  return std::ranges::any_of(cell.kernel->options.expectations, [&](const Expectation &expectation) {
    const auto fits = [&](const std::string &pattern) { return cell.config.toolchain->matches(pattern); };
    if (!expectation.toolchains.empty() && std::ranges::none_of(expectation.toolchains, fits))
      return false;
    return (!triaged && triage.verdict == Verdict::Undetermined) ||
           (expectation.verdict == triage.verdict &&
            (!expectation.kind || expectation.kind == toString(triage.kind)));
  });
}

CellRecord recordOf(const Matrix &matrix, const Cell &cell, const CellResult &result,
                    const std::string &program) {
  BuildConfig config = cell.config;
  CellRecord record;
  record.id = cell.id;
  record.kernel = cell.kernel->name;
  record.compiler = config.toolchain->name;
  record.target = config.toolchain->target;
  record.flags = config.flagsAsTyped();
  record.matrixFlags = cell.matrixFlags;
  record.vectorBits = config.runner.vectorBits;
  record.runner = config.runner.command;
  record.sourceHash = cell.kernel->sourceHash;
  if (result.outcome) {
    record.outcome = result.outcome->id();
    record.ending = result.outcome->ending;
  }
  if (cell.reference)
    record.reference = matrix.references[*cell.reference].id;
  if (result.rivalReference)
    record.rivalReference = matrix.references[*result.rivalReference].id;
  record.status = result.status;
  record.reason = result.reason;
  if (result.repetition) {
    record.tally = result.repetition->tally;
    append(config.environment, result.repetition->environment);
  }
  if (config.toolchain->missing.empty())
    record.commands = reproduction(*cell.kernel, config, program, result.quickLink);
  record.difference = result.difference;
  return record;
}

void recordParticipants(Report &report, const Cell &cell) {
  const Toolchain &one = *cell.config.toolchain;
  if (one.missing.empty() && report.findToolchain(one.id()) == nullptr)
    report.toolchains.push_back({one.name, one.family, one.version, one.target, one.cDriver, one.cxxDriver,
                                 one.isNamedForFortran ? one.fortranDriver : fs::path()});
}

} // namespace

void recordResults(Report &report, const Matrix &matrix, const MatrixResults &results,
                   const TriageResults &triageResults) {
  report.complete &= results.complete;
  if (auto &shard = report.shard)
    std::tie(shard->errors, shard->notes, shard->summaries, shard->untested) = std::tuple(
        report.errors, report.notes + matrix.notes, results.summaries, matrix.untested + results.alone);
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
    for (const auto &triage : triageResults[i])
      record.causes.push_back({triage, isExpected(cell, *triage, report.triaged)});
    if (const auto &outcome = results.cells[i].outcome;
        outcome && record.status != Status::Skipped && cell.reference)
      if (const auto &expected = results.references[*cell.reference].outcome)
        record.notCompared = testsFailingAlike(*expected, *outcome, cell.kernel->options);
    if (results.cells[i].rivalReference) // those that another reference passes are the finding
      for (const TestId &test : results.cells[i].difference->tests)
        std::erase(record.notCompared, test.name());
  }
  for (size_t i = 0; i < matrix.references.size(); ++i) {
    recordParticipants(report, matrix.references[i]);
    report.references.push_back(
        recordOf(matrix, matrix.references[i], results.references[i], "reference.bin"));
  }
  listNotCompared(report);
  report.findings = findingsOf(report);
}

} // namespace wrongcode
