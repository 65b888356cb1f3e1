// Finds each cause of one divergence: its test, then its files and functions, and only then its verdict.
#pragma once

#include "triage/cause_judge.h"
#include "triage/triage.h"

namespace wrongcode {

/// Triages divergences, and shares what it learns of a program among them. Safe to call from any number of threads.
class Triager {
public:
  explicit Triager(CheckerToolchains &checkers, CauseListener onCause = {})
      : checkers(checkers), onCause(std::move(onCause)) {}

  /// At least one. Where references disagree, `divergence.cell` and its outcome are the other reference's.
  std::vector<TriageResult> causesOf(Divergence divergence, bool betweenReferences, TriageDepth depth);

  /// The first call of the guilty code that goes wrong by itself, whoever is at fault.
  std::optional<Divergence> replayOf(Divergence divergence);

  /// The function that the compiler fails on, where that can be found.
  std::optional<Location> locateCrash(Divergence divergence);

private:
  SurveyedProgram &programOf(const Divergence &divergence);

  CheckerToolchains &checkers;
  CauseListener onCause;
  OnceMap<std::unique_ptr<SurveyedProgram>> programs;
};

} // namespace wrongcode
