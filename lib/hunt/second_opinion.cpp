#include "hunt/second_opinion.h"

#include "hunt/batch.h"
#include "hunt/fortran/programs.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {

generator::Function firstThatIsWrong(HuntSession &session, const Cell &cell,
                                     const std::vector<generator::Function> &versions) {
  return *std::find_if(versions.begin(), versions.end() - 1, [&](const generator::Function &version) {
    const CellResult result = tryCell(
        session, kernelFromTexts("", Language::Fortran, generator::programOf(version, layoutFor(cell))),
        cell.config);
    return result.status == Status::CompilerCrash ||
           (result.outcome && (!result.outcome->ending.succeeded() ||
                               result.outcome->out.read() != generator::fortran::outputOfProgram(version)));
  });
}

bool settleUnconfirmed(HuntSession &session, HuntState &state, const HuntHit &hit, const Kernel &kernel,
                       const generator::Function &function) {
  const Cell &cell = *session.findCell(hit.cell);
  const auto expected = std::make_shared<const Outcome>(
      Outcome{{}, session.executor.keep(generator::fortran::outputOfProgram(function))});
  const auto differenceOf = [&](const CellResult &result) {
    return compareOutcomes(*expected, *result.outcome, kernel.options);
  };
  const BuildConfig &reference = session.referenceOf(cell);
  if (const CellResult other = tryCell(session, kernel, reference); other.outcome && !differenceOf(other))
    return false;
  CellResult result = tryCell(session, kernel, cell.config);
  if (!result.outcome)
    return false;
  const auto difference = differenceOf(result);
  if (!difference) {
    if (session.isUnoptimised(cell))
      state.settleUnrepeated(hit);
    return session.isUnoptimised(cell);
  }
  result.status = Status::Diverged;
  result.difference = std::make_shared<const Difference>(*difference);
  const std::string question =
      session.isUnoptimised(cell)
          ? fmt::format("the generator computed another result, but {} does not give that either",
                        nameOf(reference))
          : "the generator computed another result, and only a compiler of the other family can confirm that";
  state.settleHit(session, hit, {kernel, &cell, result, {.status = Status::Match, .outcome = expected}},
                  {.evidence = {{CheckId::IndependentCompiler, Evidence::OpenQuestion, question}}}, {});
  return true;
}

bool settleDispute(HuntSession &session, HuntState &state, const HuntHit &hit, const Attempted &attempted,
                   const Divergence &divergence) {
  if (!session.isUnoptimised(*attempted.cell) || huntsFortran(*attempted.cell) || divergence.isCrash())
    return false;
  CheckerToolchains checkers(session);
  const TriageResult triage = triageBetweenReferences(checkers, divergence);
  if (triage.verdict != Verdict::Miscompile) {
    state.settleHit(session, hit, attempted, triage, {});
    return true;
  }
  if (triage.wrongSide == Side::Cell)
    return false;
  state.note(fmt::format("{}, the second opinion, miscompiles the shape {}; hunt with it to get a draft",
                         describe(divergence.reference), hit.shape()));
  state.dropHit(hit);
  return true;
}

} // namespace wrongcode
