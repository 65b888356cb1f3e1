// Localises one cause of a divergence, gathers the evidence on it, and has that decided.
#pragma once

#include "localize/functions.h"
#include "triage/triage_context.h"

namespace wrongcode {

enum class TriageDepth : uint8_t {
  Verdict,    ///< Of the first cause. Its function is only sought where the verdict depends on it.
  EveryCause, ///< Each with its function and tests.
  OfReplay,   ///< The same, for a program that is a replay already.
};

/// A kernel with its sources listed, as one reference reads them.
struct SurveyedProgram {
  SurveyedProgram(CheckerToolchains &checkers, const Divergence &divergence, const BuildConfig &reference);

  /// Gives a divergence of this program the sources, and what is known of its reference.
  void adopt(Divergence &divergence) const;

  GuiltyCode localise(const Divergence &divergence, const Mix &before);
  std::optional<Location> locationOf(const GuiltyCode &guilty);
  Kernel kernelWith(const Divergence &divergence, const Mix &mix);

  /// The divergence with the results of a mixed build. It has no difference if that agrees with the reference,
  /// and no outcome either if that cannot be told.
  Divergence runWith(Divergence divergence, const Mix &mix);

  Kernel kernel;
  CheckContext context;
  Outlines outlines;
  OnceMap<CheckResults> checks; ///< By what is run and compared.
};

struct JudgedCause {
  TriageResult result;
  GuiltyCode guilty;
  bool isAllOfItsRun =
      false; ///< It accounts for all that differs in its run, or leaves that without a meaning.
  bool blamesCompiler = false; ///< For its run as a whole.
  bool wentByEnding = false;   ///< The output varies by itself.
};

struct CauseJudge {
  [[nodiscard]] JudgedCause examine(const Divergence &one) const;

  SurveyedProgram &program;
  bool betweenReferences;
  TriageDepth depth;
  Mix removed{};                ///< Takes the earlier causes out of the cell.
  bool mayBlameCompiler = true; ///< Not if an earlier cause in the same run may be the program's.

private:
  [[nodiscard]] JudgedCause examineComparing(const Divergence &one) const;
  [[nodiscard]] const CheckResults &checksOf(const CheckContext &context, bool thorough) const;
  [[nodiscard]] TriageResult judge(const CheckContext &context, const CheckResults &checks,
                                   Divergence divergence, const Mix &mix, const GuiltyCode &guilty,
                                   const std::vector<Evidence> &shown, bool mayBlame,
                                   const ReplayTest &testReplay) const;
  [[nodiscard]] std::optional<Evidence> replayEvidence(const CheckContext &context,
                                                       const CheckResults &checks,
                                                       const Divergence &divergence,
                                                       const GuiltyCode &guilty) const;
};

} // namespace wrongcode
