#include "triage/triage.h"

#include "kernel/project/survey.h"
#include "support/interrupt.h"
#include "triage/gather.h"
#include "triage/pipeline.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Triages divergences, and shares what it learns of a program among them.
class Triager {
public:
  explicit Triager(CheckerToolchains &checkers) : checkers(checkers) {}

  /// Where references disagree, `divergence.cell` and its outcome are the other reference's.
  TriageResult triageDivergence(const Divergence &divergence, bool betweenReferences) {
    TriageResult whole =
        triageComparing(divergence, betweenReferences, divergence.kernel.options.compareStatusOnly);
    if (whole.verdict != Verdict::Nondeterministic || !divergence.result.difference->inEnding ||
        divergence.kernel.options.compareStatusOnly)
      return whole;
    TriageResult ending = triageComparing(divergence, betweenReferences, true);
    if (ending.verdict == Verdict::Nondeterministic || ending.kind == FaultKind::Intermittent)
      return whole;
    ending.evidence.push_back({CheckId::Reruns, Evidence::Observed,
                               "the output varies by itself, so only how the program ends was judged",
                               FaultKind::SteadyEnding});
    return ending;
  }

private:
  TriageResult triageComparing(const Divergence &divergence, bool betweenReferences, bool statusOnly) {
    const BuildConfig reference = referenceToExamine(divergence.cell, divergence.reference);
    const std::string key = keyAcrossCompilers(divergence.kernel, reference) + reference.toolchain->id() +
                            join(divergence.kernel.options.environment, "\n");
    Kernel kernel =
        kernels.get(key, [&] { return surveyed(checkers.session, divergence.kernel, divergence.reference); });
    if (statusOnly && !kernel.options.compareStatusOnly)
      kernel.options.compareOnlyEnding();
    const CheckContext program(checkers, kernel, reference, divergence.expected, divergence.ofReference);
    const CheckResults &checks =
        checkResults.get(key + (statusOnly ? " status" : ""), [&] { return runChecks(program, false); });
    Divergence tried = divergence;
    tried.kernel = kernel;
    tried.runsPerTrial = 1;
    Oracle oracle(checkers.session, tried, Patience::Full);
    oracle.onTrial = [&](const Kernel &, const BuildConfig &, const CellResult &result) {
      if (result.emulatorCrashed)
        program.recordEmulatorCrash(result.reason);
    };
    return decide(
        gatherEvidence({program, checks, oracle, divergence.cell, divergence.result.outcome,
                        *divergence.result.difference, betweenReferences, divergence.result.repetition}));
  }

  CheckerToolchains &checkers;
  OnceMap<Kernel> kernels;
  OnceMap<CheckResults> checkResults;
};

} // namespace

TriageResults triageMatrix(Session &session, const Matrix &matrix, MatrixResults &results,
                           const Progress &progress) {
  TriageResults triageResults = withoutTriage(results);
  std::vector<size_t> diverged;
  for (size_t i = 0; i < results.cells.size(); ++i)
    if (results.cells[i].status == Status::Diverged)
      diverged.push_back(i);

  CheckerToolchains checkers(session);
  Triager triager(checkers);
  OnceMap<std::shared_ptr<const TriageResult>> verdicts;
  std::atomic<size_t> done = 0;
  const auto triageCell = [&](size_t index) {
    const Cell &cell = matrix.cells[index];
    const Cell &reference = matrix.references[*cell.reference];
    Divergence divergence = divergenceAt(matrix, results, index);
    std::string key = cell.id;
    const auto rival = divergence.result.rivalReference;
    if (rival) {
      divergence.reference = referenceToExamine(cell.config, reference.config);
      divergence.cell = matrix.references[*rival].config;
      divergence.result.outcome = results.references[*rival].outcome;
      key = Hasher().add(reference.id).add(divergence.reference.flags).digest();
    }
    triageResults[index] = verdicts.get(key, [&] {
      return std::make_shared<const TriageResult>(triager.triageDivergence(divergence, rival.has_value()));
    });
  };
  try {
    session.executor.forEach(diverged.size(), [&](size_t i) {
      triageCell(diverged[i]);
      if (progress)
        progress(++done, diverged.size());
    });
  } catch (const Interrupted &) {
    results.complete = false;
  }
  return triageResults;
}

BuildConfig referenceToExamine(const BuildConfig &cell, const BuildConfig &reference) {
  const Strings said = filterFlags(cell.flags, [](const Flag &flag) {
    return flag[0].ends_with("strict-aliasing") && flag[0].starts_with("-f");
  });
  return !said.empty() && said.back() == "-fno-strict-aliasing" ? withFlags(reference, {said.back()})
                                                                : reference;
}

TriageResult triageDivergence(CheckerToolchains &checkers, const Divergence &divergence) {
  return divergence.isCrash() ? triageCrash(divergence.result)
                              : Triager(checkers).triageDivergence(divergence, false);
}

void keepToWhatWasTriaged(Divergence &divergence, const TriageResult &triage) {
  if (std::ranges::count(triage.evidence, FaultKind::SteadyEnding, &Evidence::kind) > 0)
    divergence.kernel.options.compareOnlyEnding();
}

TriageResult triageCrash(const CellResult &cell) {
  return resultFor({CheckId::Compiler, Evidence::Witness, cell.reason, cell.crashKind});
}

TriageResults withoutTriage(const MatrixResults &results) {
  const auto undetermined = std::make_shared<const TriageResult>();
  TriageResults all;
  for (const CellResult &cell : results.cells)
    if (cell.status == Status::CompilerCrash)
      all.push_back(std::make_shared<const TriageResult>(triageCrash(cell)));
    else
      all.push_back(cell.status == Status::Diverged ? undetermined : nullptr);
  return all;
}

} // namespace wrongcode
