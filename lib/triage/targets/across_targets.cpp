#include "triage/targets/across_targets.h"

#include "localize/tests.h"
#include "triage/targets/target_pair.h"
#include "triage/ties/repairs.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Whether the targets agree once the fault has a meaning or, with no repair known, once its line does not run.
bool causesDifference(Evidence &fault, const Divergence &divergence, const TargetPair &pair,
                      SurveyedProgram &program) {
  const Repair repair = repairsOf({&fault}, {}, program.outlines).at(0);
  if (!repair.isKnown() && repair.removal.insertions.empty())
    return false;
  Divergence surveyed = divergence;
  surveyed.kernel = program.kernel;
  const Kernel changed = program.kernelWith(surveyed, repair.isKnown() ? repair.edits : repair.removal);
  const auto outcomeOn = [&](const CheckContext &side) {
    return tryCell(side.session, changed, withFlags(side.reference, repair.flags)).outcome;
  };
  return pair.isSettledBy(outcomeOn(pair.own), outcomeOn(pair.other));
}

/// A narrower long overflows, which is worse than being narrower.
bool isUndefinedFormOf(const Evidence &choice, const Evidence &fault) {
  return choice.kind == FaultKind::TypeWidth && isAtSameLine(choice, fault) &&
         (fault.kind == FaultKind::SignedOverflow || fault.kind == FaultKind::OversizedShift ||
          fault.kind == FaultKind::FloatCastOverflow);
}

Evidence questionOn(const Difference &difference, const std::array<CheckResults, 2> &checks) {
  for (const CheckResults &side : checks)
    if (const Remark *query = side.monitored.find("asks-target"))
      return {CheckId::Experiment,
              Evidence::OpenQuestion,
              "the targets may build different code, through " + query->message,
              {},
              query->location};
  return {
      CheckId::Experiment, Evidence::OpenQuestion,
      difference.onlyFloatingPoint
          ? "only floating-point values differ, and each target's library rounds its functions in its own "
            "way; "
            "--tolerance allows for that"
          : "no line was found that makes one target act as the other; the cause may be in a library, in a "
            "type's layout or in an initialiser"};
}

} // namespace

TriageResult triageAcrossTargets(const Divergence &divergence, SurveyedProgram &ofReference,
                                 SurveyedProgram &ofCell) {
  const TargetPair pair{ofReference.context, ofCell.context};
  const std::array programs = {&ofReference, &ofCell};
  // Under QEMU the checks of a whole test suite take minutes, so a line that explains it all spares them.
  const bool varies = std::ranges::any_of(programs, [](const SurveyedProgram *one) {
    return checkReruns(one->context, {}).result == Evidence::Witness;
  });
  const auto choice = varies ? std::nullopt : findTargetChoice(pair);
  std::array<CheckResults, 2> checks;
  pair.own.session.executor.forEach(2, [&](size_t i) {
    SurveyedProgram &program = *programs.at(i);
    if (!choice)
      checks.at(i) = program.checks.get("across targets", [&] { return runChecks(program.context, true); });
    else if (choice->kind == FaultKind::TypeWidth)
      checks.at(i).evidence = checkUbsanOnTarget(program.context);
  });

  TriageEvidence evidence;
  for (size_t i = 0; i < 2; ++i)
    for (Evidence one : checks.at(i).evidence) {
      const TargetPair side = i == 0 ? pair : pair.reversed();
      if (isFault(one) && choice)
        one.isTied = isUndefinedFormOf(*choice, one);
      else if (isFault(one) && !varies)
        one.isTied = causesDifference(one, divergence, side, *programs.at(i));
      if (isFault(one))
        one.message = fmt::format("on {}: {}", side.own.target(), one.message);
      if (one.result == Evidence::Witness)
        evidence.checks.push_back(std::move(one));
    }
  if (choice)
    evidence.experiments = {*choice};
  else if (!varies && std::ranges::none_of(faultsAmong(evidence.checks), &Evidence::isTied))
    evidence.experiments = {questionOn(*divergence.result.difference, checks)};
  TriageResult result = decide(evidence);
  // The question of what it takes to blame a compiler does not arise.
  std::erase_if(result.evidence, [](const Evidence &one) { return one.check == CheckId::Localisation; });
  result.tests = namesOf(divergence.result.difference->tests);
  if (result.location)
    ofReference.outlines.nameFunction(*result.location);
  return result;
}

} // namespace wrongcode
