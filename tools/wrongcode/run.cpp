#include "commands.h"
#include "report/json_output.h"
#include "report/progress_bar.h"
#include "report/terminal.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "support/log.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

Words failingVerdicts(const Words &failOn) {
  Words verdicts = failOn.empty() ? verdictNames() : Words();
  for (const std::string &name : failOn)
    addOnce(verdicts, knownKey(trim(name), verdictNames() + Words{"none"}, "verdict"));
  std::erase(verdicts, "none");
  return verdicts;
}

MatrixResults withoutRunning(const Matrix &matrix) {
  CellResult notRun;
  notRun.reason = "--dry-run";
  MatrixResults results;
  results.references.assign(matrix.references.size(), notRun);
  for (const Cell &cell : matrix.cells) {
    results.cells.push_back(notRun);
    if (!cell.skipped.empty())
      results.cells.back().reason = cell.skipped;
  }
  return results;
}

MatrixResults runWithProgress(Workbench &bench, const Matrix &matrix, const CommonOptions &options) {
  ProgressBar bar("Building and running", !options.quiet && !options.verbose);
  MatrixResults results =
      runMatrix(bench, matrix, [&](size_t done, size_t total) { bar.update(done, total); });
  const Executor::Counts &counts = bench.executor.counts();
  logDetail(fmt::format("{} steps run, {} taken from the cache, {} programs run", counts.stepsRun.load(),
                        counts.stepsCached.load(), counts.runs.load()));
  return results;
}

Judgements triageWithProgress(Workbench &bench, const Matrix &matrix, MatrixResults &results,
                              const CommonOptions &options) {
  ProgressBar bar("Finding whose fault it is", !options.quiet && !options.verbose);
  return triage(bench, matrix, results, [&](size_t done, size_t total) { bar.update(done, total); });
}

} // namespace

int runCommand(const Options &options) {
  const ExecutorSettings settings = prepare(options.common);
  const MatrixSpec spec = makeMatrixSpec(options.matrix);
  const KernelSet set = loadKernels(options.kernels, options.kernelSettings);
  requireNotOverwritten(options, set.kernels);

  Report report;
  report.dryRun = options.dryRun;
  report.triaged = !options.noTriage;
  report.requireAll = spec.requireAll;
  report.failOn = failingVerdicts(options.failOn);
  report.errors = set.errors;
  report.notes = set.notes;
  try {
    Workbench bench(settings);
    const Matrix matrix = expandMatrix(bench, spec, set.kernels);
    MatrixResults results =
        options.dryRun ? withoutRunning(matrix) : runWithProgress(bench, matrix, options.common);
    const Judgements judgements = report.triaged ? triageWithProgress(bench, matrix, results, options.common)
                                                 : judgeWithoutTriage(results);
    recordResults(report, matrix, results, judgements);
  } catch (const Interrupted &) {
    report.complete = false;
  }

  Console console = consoleFor(options.common);
  if (options.dryRun)
    printCellList(console, report);
  else
    printReport(console, report, options.common.quiet);
  if (!options.common.json.empty())
    writeJson(options.common, reportJson(report));
  return exitStatusOf(report);
}

} // namespace wrongcode
