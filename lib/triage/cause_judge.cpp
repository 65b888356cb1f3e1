#include "triage/cause_judge.h"

#include "kernel/project/survey.h"
#include "localize/files.h"
#include "triage/checks/focus.h"
#include "triage/gather.h"
#include "triage/replay/evidence.h"
#include "triage/ties/reach.h"
#include "triage/ties/ties.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::vector<Evidence> whatLocalisingShowed(const GuiltyCode &guilty, const Kernel &kernel) {
  std::vector<Evidence> shown;
  Strings names;
  for (const Definition *function : guilty.functions)
    addOnce(names, function->fullName());
  if (!guilty.smallCallees.empty())
    names.push_back(counted(guilty.smallCallees.size(), "small callee"));
  for (const size_t source :
       names.empty() && kernel.sources.size() > 1 ? guilty.sources : std::vector<size_t>())
    addOnce(names, reportedName(kernel, kernel.sources[source]));
  if (!names.empty())
    shown.push_back({CheckId::Localisation, Evidence::Observed,
                     fmt::format("it goes wrong when only {} {} optimised", join(names, " and "),
                                 names.size() == 1 ? "is" : "are")});
  if (const size_t compiled = sourcesCompiled(kernel).size(); compiled < kernel.sources.size())
    shown.push_back({CheckId::Localisation, Evidence::Observed,
                     fmt::format("the run needs {} of the {} sources, and only those were checked", compiled,
                                 kernel.sources.size())});
  return shown;
}

bool endsSearchInRun(const TriageResult &result) {
  return result.verdict == Verdict::FloatingPoint || result.verdict == Verdict::Unspecified ||
         result.verdict == Verdict::Nondeterministic || result.kind == FaultKind::Intermittent ||
         hasTrait(result.kind, KindTrait::DamagesAnything);
}

/// Experiments go by a reference's flags, and count on its arithmetic being strict unless those say otherwise.
BuildConfig spelledOutReference(Session &session, const Kernel &kernel, const BuildConfig &reference,
                                const Outcome *expected) {
  if (!reference.asBuilt || expected == nullptr)
    return reference;
  const auto behavesAlike = [&](const BuildConfig &config) {
    const auto outcome = tryCell(session, kernel, config).outcome;
    return outcome && !compareOutcomes(*expected, *outcome, kernel.options);
  };
  return spelledOut(kernel, withFlags(reference, {"-ffp-contract=off"}), behavesAlike).value_or(reference);
}

} // namespace

SurveyedProgram::SurveyedProgram(CheckerToolchains &checkers, const Divergence &divergence,
                                 const BuildConfig &reference)
    : kernel(surveyed(checkers.session, divergence.kernel, divergence.reference)),
      context(checkers, kernel,
              spelledOutReference(checkers.session, kernel, reference, divergence.expected.get()),
              divergence.expected),
      outlines(kernel, std::bind_front(&CheckContext::askHelper, &context)) {}

void SurveyedProgram::adopt(Divergence &divergence) const {
  divergence.kernel = kernel;
  if (divergence.reference.asBuilt)
    divergence.reference = context.reference;
  divergence.mixesWithReference = canMixWithReference(context.session, divergence);
}

GuiltyCode SurveyedProgram::localise(const Divergence &divergence, const Mix &before) {
  return findGuiltyCode(
      divergence, before, outlines,
      [&](const Divergence &variant) { return Oracle(context.session, variant, Patience::Search); },
      [&](const Location &location) { return context.isUsersFile(location.path); });
}

std::optional<Location> SurveyedProgram::locationOf(const GuiltyCode &guilty) {
  if (guilty.functions.empty())
    return std::nullopt;
  const Definition &function = *guilty.functions[0];
  Location location = function.start.location;
  location.function = function.fullName();
  if (function.isLambda)
    outlines.nameFunction(location);
  return location;
}

Kernel SurveyedProgram::kernelWith(const Divergence &divergence, const Mix &mix) {
  return outlines.mixed(divergence.kernel, mix, goodSideOf(divergence));
}

Divergence SurveyedProgram::runWith(Divergence divergence, const Mix &mix) {
  if (mix.unoptimised.size() == divergence.kernel.sources.size()) {
    divergence.result.outcome = divergence.expected;
    divergence.result.difference = nullptr;
    return divergence;
  }
  const auto runAt = [&](Patience patience) {
    return Oracle(context.session, divergence, patience).run(kernelWith(divergence, mix), divergence.cell);
  };
  CellResult result = runAt(Patience::Search);
  // Code that is no longer optimised may be slow.
  if (result.outcome && result.outcome->ending.hitLimit() && !divergence.result.outcome->ending.hitLimit())
    result = runAt(Patience::Full);
  const auto difference =
      result.outcome ? compareOutcomes(*divergence.expected, *result.outcome, divergence.kernel.options)
                     : std::nullopt;
  result.difference = difference ? std::make_shared<const Difference>(*difference) : nullptr;
  divergence.result = std::move(result);
  return divergence;
}

JudgedCause CauseJudge::examine(const Divergence &one) const {
  JudgedCause whole = examineComparing(one);
  if (whole.result.verdict != Verdict::Nondeterministic || !one.result.difference->inEnding ||
      one.kernel.options.compareStatusOnly)
    return whole;
  Divergence byEnding = one;
  byEnding.kernel.options.compareOnlyEnding();
  JudgedCause ending = examineComparing(byEnding);
  if (ending.result.verdict == Verdict::Nondeterministic || ending.result.kind == FaultKind::Intermittent)
    return whole;
  ending.result.evidence.push_back({CheckId::Reruns, Evidence::Observed,
                                    "the output varies by itself, so only how the program ends was judged",
                                    FaultKind::SteadyEnding});
  ending.wentByEnding = true;
  return ending;
}

const CheckResults &CauseJudge::checksOf(const CheckContext &context, bool thorough) const {
  const Kernel &kernel = context.kernel;
  const TestId test = kernel.project ? kernel.project->test.value_or(TestId()) : TestId();
  Strings compiled;
  for (const size_t source : sourcesCompiled(kernel))
    compiled.push_back(kernel.sources[source].unit);
  const Digest key = Hasher()
                         .add(compiled)
                         .add(context.focus)
                         .add(test.driversName)
                         .add(test.frameworksName)
                         .add(kernel.project && kernel.project->runsOnlyTest ? "alone" : "")
                         .add(kernel.options.compareStatusOnly ? "status" : "")
                         .add(thorough ? "thorough" : "")
                         .digest();
  return program.checks.get(key, [&] { return runChecks(context, thorough); });
}

JudgedCause CauseJudge::examineComparing(const Divergence &one) const {
  CheckContext context(program.context.checkers, one.kernel, program.context.reference, one.expected,
                       one.ofReference);
  JudgedCause found{{}, {.alone = removed, .without = removed}};
  bool mayLocalise = canBeMixed(one) && !betweenReferences;
  const auto localise = [&] {
    if (std::exchange(mayLocalise, false))
      found.guilty = program.localise(one, removed);
  };
  if (mayNeedFocus(context)) {
    localise();
    focusOn(context, found.guilty.sources);
  }
  CheckResults checks;
  context.session.executor.forEach(2, [&](size_t i) {
    if (i == 0)
      checks = checksOf(context, false);
    else if (depth != TriageDepth::Verdict)
      localise();
  });
  const auto isInQuestion = [](const Evidence &evidence) {
    return isFault(evidence) || evidence.kind == FaultKind::InlineAsmConstraints;
  };
  if (std::ranges::any_of(checks.evidence, isInQuestion))
    localise();
  const GuiltyCode &guilty = found.guilty;
  std::vector<Evidence> shown = testTies(checks.evidence, context, one, guilty, program.outlines);
  if (checks.isCutShort && std::ranges::none_of(checks.faults(), &Evidence::isTied)) {
    checks = checksOf(context, true);
    shown = testTies(checks.evidence, context, one, guilty, program.outlines);
  }
  // Experiments name the first place that fits.
  std::ranges::stable_partition(checks.monitored.remarks, [&](const Remark &remark) {
    return remark.location && std::ranges::any_of(guilty.functions, [&](const Definition *function) {
             return function->holds(*remark.location);
           });
  });
  append(shown, whatLocalisingShowed(guilty, one.kernel));

  std::optional<Evidence> replayed;
  const auto testReplay = [&] {
    localise();
    return replayed = replayed ? replayed : replayEvidence(context, checks, one, guilty);
  };
  found.result = judge(context, checks, one, removed, guilty, shown, mayBlameCompiler, testReplay);
  // A replay is also the one way to a Fortran procedure.
  if (found.result.verdict == Verdict::Miscompile && !found.result.location &&
      depth == TriageDepth::EveryCause && guilty.isFortran(one.kernel))
    found.result.location = testReplay().value_or(Evidence()).location;
  found.isAllOfItsRun = endsSearchInRun(found.result);
  // No experiment removes a difference that has another cause too, and the compiler may be to blame for that one.
  found.blamesCompiler = found.result.verdict == Verdict::Miscompile;
  if ((found.blamesCompiler || found.result.verdict == Verdict::Undetermined) && !found.isAllOfItsRun &&
      !guilty.functions.empty() && depth != TriageDepth::Verdict &&
      program.runWith(one, guilty.without).result.difference)
    if (const Divergence alone = program.runWith(one, guilty.alone); alone.result.difference)
      found.result =
          judge(context, checks, alone, guilty.alone, guilty, shown, found.blamesCompiler, testReplay);
  return found;
}

std::optional<Evidence> CauseJudge::replayEvidence(const CheckContext &context, const CheckResults &checks,
                                                   const Divergence &divergence,
                                                   const GuiltyCode &guilty) const {
  const auto wouldStay = [&](const Evidence &one) {
    return (one.result == Evidence::OpenQuestion || isFault(one)) && one.location &&
           std::ranges::any_of(guilty.functions,
                               [&](const Definition *function) { return function->holds(*one.location); }) &&
           one.kind != FaultKind::NotModelled;
  };
  const bool isWholeProgram = !context.kernel.project && context.prebuilt().empty() &&
                              std::ranges::count(guilty.functions, "main", &Definition::name) > 0;
  if (depth == TriageDepth::OfReplay || (guilty.functions.empty() && !guilty.isFortran(context.kernel)) ||
      isWholeProgram || std::ranges::any_of(checks.evidence, wouldStay))
    return std::nullopt;
  return evidenceOfReplay(context, checks.evidence, divergence, guilty, program.outlines);
}

TriageResult CauseJudge::judge(const CheckContext &context, const CheckResults &checks, Divergence divergence,
                               const Mix &mix, const GuiltyCode &guilty, const std::vector<Evidence> &shown,
                               bool mayBlame, const ReplayTest &testReplay) const {
  std::optional<Kernel> guiltyAlone;
  if (!guilty.sources.empty() && guilty.alone.unoptimised != mix.unoptimised)
    guiltyAlone = program.kernelWith(divergence, {guilty.alone.unoptimised, mix.insertions});
  divergence.kernel = program.kernelWith(divergence, mix);
  divergence.runsPerTrial = 1;
  Oracle oracle(context.session, divergence, Patience::Full);
  oracle.onTrial = [&](const Kernel &, const BuildConfig &, const CellResult &result) {
    if (result.emulatorCrashed)
      context.recordEmulatorCrash(result.reason);
  };
  const auto isInGuiltyCode = [&](const Evidence &one) {
    return guilty.sources.empty() ? !context.kernel.project
                                  : one.location && reachesGuiltyCode(one, guilty, program.outlines);
  };
  TriageEvidence evidence =
      gatherEvidence({context, checks, oracle, divergence.cell, divergence.result.outcome,
                      *divergence.result.difference, betweenReferences, divergence.result.repetition,
                      guilty.functions.empty() ||
                          std::ranges::any_of(guilty.withSmallCallees(), &Definition::callsUnseenCode),
                      mayBlame ? testReplay : nullptr, isInGuiltyCode, std::move(guiltyAlone)});
  append(evidence.experiments, shown);
  if (!mayBlame && evidence.target)
    evidence.experiments.push_back(
        {CheckId::Localisation, Evidence::OpenQuestion,
         "the same run differs for another cause too; fix that one and run again"});
  evidence.guiltyFunction = program.locationOf(guilty);
  return decide(evidence);
}

} // namespace wrongcode
