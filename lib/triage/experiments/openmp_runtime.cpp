// Whether a rare failure belongs to one OpenMP runtime.
#include "toolchain/compiler_family.h"
#include "toolchain/openmp.h"
#include "triage/triage_context.h"

#include <fmt/format.h>

namespace wrongcode {

bool blameOpenMpRuntime(TriageContext &context) {
  constexpr size_t mostRuns = 10'000;
  const CheckContext &program = context.program;
  const bool referenceFails = program.repetition && program.repetition->isIntermittent();
  const auto &seen = referenceFails ? program.repetition : context.repetition;
  // Any runtime may combine partial sums in any order.
  if (!seen || !seen->isIntermittent() || !program.usesOpenMp() || context.difference.onlyFloatingPoint ||
      context.checks.find(CheckId::Threads, Evidence::Clean) == nullptr)
    return false;
  const BuildConfig &failing = referenceFails ? program.reference : context.cell;
  const size_t runs =
      std::clamp(runsToShow(confidenceInterval(seen->alike).low, 0.01), LeastRunsUnderStress, mostRuns);
  for (const Toolchain *other :
       program.allCheckers(otherFamily(failing.toolchain->family), program.target())) {
    const BuildConfig config = program.under(*other, failing);
    const Repetition there = countFailures(program.session, program.kernel, config, program.outcome, runs, 1);
    if (there.failing)
      return false;
    if (there.cutShort)
      continue;
    context.evidence.push_back(
        {CheckId::OpenMpRuntime,
         Evidence::OpenQuestion,
         fmt::format("it fails under {} only, and no race was found. With {} it {}. Under {}, with {}, it {}",
                     compilerFamily(failing.toolchain->family).openMpRuntime, nameOf(failing),
                     inWords(seen->tally), compilerFamily(other->family).openMpRuntime, nameOf(config),
                     inWords(there.tally)),
         FaultKind::Intermittent,
         {},
         program.commands(failing)});
    return true;
  }
  return false;
}

} // namespace wrongcode
