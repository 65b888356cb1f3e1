// Finds each cause of one divergence: its test, then its files and functions, and only then its verdict.
#pragma once

#include "compare/divergence.h"
#include "localize/outline.h"
#include "triage/check_results.h"

namespace wrongcode {

enum class TriageDepth : uint8_t {
  Verdict,    ///< Of the first cause. Its function is only sought where the verdict depends on it.
  EveryCause, ///< Each with its function and tests.
};

/// Triages divergences, and shares what it learns of a program among them. Safe to call from any number of threads.
class Triager {
public:
  explicit Triager(CheckerToolchains &checkers) : checkers(checkers) {}

  /// At least one. Where references disagree, `divergence.cell` and its outcome are the other reference's.
  std::vector<TriageResult> causesOf(Divergence divergence, bool betweenReferences, TriageDepth depth);

  /// The function that the compiler fails on, where that can be found.
  std::optional<Location> locateCrash(Divergence divergence);

private:
  class CauseSearch;

  /// A kernel with its sources listed, as one reference reads them.
  struct SurveyedProgram {
    SurveyedProgram(CheckerToolchains &checkers, const Divergence &divergence, const BuildConfig &reference);

    Kernel kernel;
    CheckContext context;
    Outlines outlines;
    OnceMap<CheckResults> checks; ///< By what is run and compared.
  };

  SurveyedProgram &programOf(const Divergence &divergence);

  CheckerToolchains &checkers;
  OnceMap<std::unique_ptr<SurveyedProgram>> programs;
};

} // namespace wrongcode
