#include "triage/triage.h"

#include "localize/tests.h"
#include "support/interrupt.h"
#include "triage/causes.h"
#include "triage/triage_context.h"

namespace wrongcode {
namespace {

/// Cells that differ only in their runner, as two vector lengths do, make the same trials. The later ones find them in the cache.
std::array<std::vector<size_t>, 2> firstsAndRest(const Matrix &matrix, const std::vector<size_t> &cells) {
  std::array<std::vector<size_t>, 2> parts;
  std::set<Digest> seen;
  for (const size_t index : cells) {
    const Cell &cell = matrix.cells[index];
    const Digest build = Hasher()
                             .add(cell.kernel->name)
                             .add(cell.config.toolchain->id())
                             .add(cell.config.flagsAsTyped())
                             .digest();
    parts.at(seen.insert(build).second ? 0 : 1).push_back(index);
  }
  return parts;
}

} // namespace

TriageResults triageMatrix(Session &session, const Matrix &matrix, MatrixResults &results,
                           const Progress &progress, const CauseListener &onCause) {
  TriageResults triageResults = withoutTriage(results);
  std::vector<size_t> diverged;
  for (size_t i = 0; i < results.cells.size(); ++i)
    if (results.cells[i].status == Status::Diverged || results.cells[i].status == Status::CompilerCrash)
      diverged.push_back(i);

  CheckerToolchains checkers(session);
  Triager triager(checkers, onCause);
  OnceMap<TriageResults::value_type> verdicts;
  std::atomic<size_t> done = 0;
  const auto triageCell = [&](size_t index) {
    const Cell &cell = matrix.cells[index];
    const Cell &reference = matrix.references[*cell.reference];
    Divergence divergence = divergenceAt(matrix, results, index);
    if (divergence.isCrash()) {
      TriageResult crash = triageCrash(divergence.result);
      crash.location = triager.locateCrash(divergence);
      triageResults[index] = {std::make_shared<const TriageResult>(std::move(crash))};
      return;
    }
    std::string key = cell.id;
    const auto rival = divergence.result.rivalReference;
    if (rival) {
      divergence.reference = referenceToExamine(cell.config, reference.config);
      divergence.cell = matrix.references[*rival].config;
      divergence.result.outcome = results.references[*rival].outcome;
      key = Hasher().add(reference.id).add(divergence.reference.flags).digest();
    }
    triageResults[index] = verdicts.get(key, [&] {
      TriageResults::value_type causes;
      for (TriageResult &cause : triager.causesOf(divergence, rival.has_value(), TriageDepth::EveryCause))
        causes.push_back(std::make_shared<const TriageResult>(std::move(cause)));
      return causes;
    });
  };
  try {
    for (const std::vector<size_t> &cells : firstsAndRest(matrix, diverged))
      session.executor.forEach(cells.size(), [&](size_t i) {
        triageCell(cells[i]);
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
                              : Triager(checkers).causesOf(divergence, false, TriageDepth::Verdict).at(0);
}

TriageResult triageBetweenReferences(CheckerToolchains &checkers, const Divergence &divergence) {
  return Triager(checkers).causesOf(divergence, true, TriageDepth::Verdict).at(0);
}

std::optional<Divergence> replayOf(CheckerToolchains &checkers, const Divergence &divergence) {
  return Triager(checkers).replayOf(divergence);
}

void keepToWhatWasTriaged(Divergence &divergence, const TriageResult &triage) {
  if (std::ranges::count(triage.evidence, FaultKind::SteadyEnding, &Evidence::kind) > 0)
    divergence.kernel.options.compareOnlyEnding();
}

TriageResult triageCrash(const CellResult &cell) {
  return resultFor({CheckId::Compiler, Evidence::Witness, cell.reason, cell.crashKind});
}

TriageResults withoutTriage(const MatrixResults &results) {
  TriageResults all;
  for (const CellResult &cell : results.cells)
    if (cell.status == Status::CompilerCrash)
      all.push_back({std::make_shared<const TriageResult>(triageCrash(cell))});
    else if (cell.status == Status::Diverged)
      all.push_back(
          {std::make_shared<const TriageResult>(TriageResult{.tests = namesOf(cell.difference->tests)})});
    else
      all.emplace_back();
  return all;
}

} // namespace wrongcode
