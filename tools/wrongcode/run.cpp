#include "compare/inputs.h"
#include "compare/record.h"
#include "conclusion.h"
#include "known/qualification.h"
#include "matrix/shard.h"
#include "outputs.h"
#include "report/terminal/progress_bar.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "toolchain/target.h"
#include "triage/check_context.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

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

TriageResults triageWithProgress(Session &session, const Matrix &matrix, MatrixResults &results,
                                 const CommonOptions &options) {
  ProgressBar bar("Finding whose fault it is", !options.quiet && !options.verbose);
  return triageMatrix(session, matrix, results, [&](size_t done, size_t total) { bar.update(done, total); });
}

/// A commit is only good if every cell ran and matched, whatever the kernel expects.
void adaptToGitBisect(const Options &options, ExecutorSettings &settings, MatrixSpec &spec, KernelSet &set) {
  if (!set.errors.empty())
    throw Error("{}", set.errors[0]);
  if (options.dryRun)
    throw Error("--dry-run tests nothing, so it cannot go with --git-bisect");
  if (spec.allowSkipped)
    throw Error("--allow-skipped could call an untested commit good, so it cannot go with --git-bisect");
  settings.cacheFolder.reset();
  spec.requireAll = true;
  for (Kernel &kernel : set.kernels)
    kernel.options.expectations.clear();
}

void requireThatItCanFail(const Report &report) {
  if (report.triaged || contains(report.failOn, Verdict::Undetermined))
    return;
  for (const Verdict verdict : report.failOn)
    if (verdict != Verdict::CompilerCrash)
      throw Error(
          "--fail-on {} can never fail with --no-triage, which calls each divergence undetermined; drop "
          "one of the two",
          toString(verdict));
}

/// A finding that --fail-on leaves out may hide the one that is sought.
ExitStatus statusForGitBisect(const Report &report) {
  const ExitStatus status = exitStatusOf(report);
  return status == NotDone || (status == Success && !report.findings.empty()) ? GitBisectSkips : status;
}

/// Without it, the faults of the canonical Fortran kernels cannot be shown, and would fail a sound installation.
void dropDefaultsThatNeedFlang(Session &session, std::vector<Kernel> &kernels, Strings &notes) {
  const auto needsFlang = [](const Kernel &kernel) {
    return kernel.isDefault && kernel.language() == Language::Fortran && !kernel.options.expectations.empty();
  };
  if (std::ranges::none_of(kernels, needsFlang))
    return;
  if (const Toolchain *clang = CheckerToolchains(session).helpersClang(hostTarget());
      clang != nullptr && clang->buildsFortran())
    return;
  std::erase_if(kernels, needsFlang);
  notes.emplace_back("the canonical Fortran kernels with faults were left out, for Fortran cannot be checked "
                     "without the flang of wrongcode-clang's LLVM");
}

Report emptyReport(const Options &options, const MatrixSpec &spec) {
  Report report;
  report.dryRun = options.dryRun;
  report.triaged = !options.noTriage;
  report.requireAll = spec.requireAll;
  report.allowSkipped = spec.allowSkipped;
  report.failOn = failingVerdicts(options.failOn);
  requireThatItCanFail(report);
  return report;
}

int runKnownBugs(const Options &options) {
  for (const auto &[isGiven, what] : {std::pair{!options.kernels.empty(), "a kernel"},
                                      {!options.kernelSettings.empty(), "the options of a kernel"},
                                      {options.dryRun, "--dry-run"},
                                      {options.noTriage, "--no-triage"},
                                      {options.gitBisect, "--git-bisect"},
                                      {options.shard.has_value(), "--shard"},
                                      {options.matrix.acrossTargets, "--across-targets"}})
    if (isGiven)
      throw Error("--known runs the catalogue of known bugs, so it cannot go with {}", what);
  const ExecutorSettings settings = prepare(options.common);
  const MatrixSpec spec = makeMatrixSpec(options.matrix);
  const std::optional<Baseline> baseline = baselineFor(options);
  Report report = emptyReport(options, spec);
  try {
    Session session(settings);
    ProgressBar bar("Trying the known bugs", !options.common.quiet && !options.common.verbose);
    qualifyCompilers(session, spec, catalogue(), report,
                     [&](size_t done, size_t total) { bar.update(done, total); });
  } catch (const Interrupted &) {
    report.complete = false;
  }
  conclude(report, baseline, options);
  return exitStatusOf(report);
}

} // namespace

int runCommand(const Options &options) {
  if (options.known)
    return runKnownBugs(options);
  ExecutorSettings settings = prepare(options.common);
  MatrixSpec spec = makeMatrixSpec(options.matrix);
  KernelSet set = loadKernels(options.kernels, options.kernelSettings);
  protectKernels(set.kernels);
  const std::optional<Baseline> baseline = baselineFor(options);
  if (options.gitBisect)
    adaptToGitBisect(options, settings, spec, set);

  Report report = emptyReport(options, spec);
  report.errors = set.errors;
  report.notes = set.notes;
  settings.watchesProjectData = options.shard.has_value();
  if (options.shard)
    report.shard = {*options.shard, {}, {}, {}, {}};
  try {
    Session session(settings);
    dropDefaultsThatNeedFlang(session, set.kernels, report.notes);
    Matrix matrix = expandMatrix(session, spec, set.kernels);
    std::set<std::string> namedFiles;
    if (options.shard) {
      namedFiles = filesNamedIn(matrix);
      report.shard->identity = identityOf(matrix, spec);
      matrix = shardOf(matrix, *options.shard);
    }
    if (options.dryRun)
      protectMatrix(matrix);
    MatrixResults results =
        options.dryRun ? withoutRunning(matrix) : runWithProgress(session, matrix, options.common);
    if (options.shard)
      report.shard->inputs = inputsOf(session.executor, matrix, results, namedFiles);
    const TriageResults triageResults = report.triaged
                                            ? triageWithProgress(session, matrix, results, options.common)
                                            : withoutTriage(results);
    recordResults(report, matrix, results, triageResults);
  } catch (const Interrupted &) {
    report.complete = false;
  } catch (const Error &error) {
    if (!options.gitBisect)
      throw;
    report.errors.emplace_back(
        error.what()); // this commit's compiler is missing, say, and the next may not be
  }

  conclude(report, baseline, options);
  return options.gitBisect ? statusForGitBisect(report) : exitStatusOf(report);
}

} // namespace wrongcode
