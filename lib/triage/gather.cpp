#include "triage/gather.h"

#include "kernel/project/survey.h"
#include "triage/pipeline.h"

namespace wrongcode {
namespace {

/// Whether the results vary too much for any experiment of one run.
bool testForVariation(TriageContext &context) {
  const bool varies = context.checks.find(CheckId::Reruns, Evidence::Witness) != nullptr;
  const bool intermittent = context.repetition && context.repetition->isIntermittent();
  if (blameOpenMpRuntime(context) || (intermittent && !varies)) {
    if (intermittent)
      context.evidence.push_back(
          {CheckId::Reruns, Evidence::OpenQuestion,
           "the cell " + inWords(context.repetition->tally) +
               ", and a compiler is only blamed for what always fails; wrongcode bisect can still follow it",
           FaultKind::Intermittent});
    return true;
  }
  // Padding may hold what is left of an address, and then varies too.
  if (varies && context.monitored().find("padding-bytes") != nullptr) {
    const auto witness = explainAsUnspecified(context);
    context.evidence.clear();
    if (witness && witness->kind == FaultKind::PaddingBytes)
      context.evidence = {*witness};
  }
  // Every experiment would seem to fix a cell that its reference already agrees with.
  const Evidence *question = context.checks.find(CheckId::Reruns, Evidence::OpenQuestion);
  return varies || (question != nullptr && question->kind == FaultKind::ThreadCount);
}

void runExperiments(TriageContext &context) {
  const Kernel &kernel = context.oracle.divergence.kernel;
  // They go by the cell's flags, so they have to see them.
  const auto cell = spelledOut(kernel, context.cell, [&](const BuildConfig &config) {
    return context.program.same(context.oracle.run(kernel, config).outcome, context.outcome);
  });
  if (!cell)
    return context.ask(CheckId::AsBuilt,
                       "no one list of flags gives what the project's mix of them does; wrongcode bisect "
                       "names the file, whose flags can then go in --flags");
  context.cell = *cell;
  if (context.program.reference.asBuilt)
    context.ask(CheckId::AsBuilt,
                "the reference's result depends on the project's mix of flags, or on fused arithmetic; "
                "give --reference-flags a list of flags");
  for (const auto experiment : pipelineFor(context.program.kernel).experiments)
    if (const auto witness = experiment(context))
      return context.evidence.push_back(*witness);
}

} // namespace

TriageEvidence gatherEvidence(TriageContext context) {
  std::vector<Evidence> checks = context.checks.evidence;
  if (std::ranges::none_of(faultsAmong(checks), &Evidence::isTied) && !testForVariation(context))
    runExperiments(context);
  dropRepeatedQuestions(checks);
  return {std::move(checks), std::move(context.evidence), context.checkedTarget};
}

} // namespace wrongcode
