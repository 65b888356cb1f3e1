#include "triage/causes.h"

#include "kernel/project/survey.h"
#include "kernel/tests/selection.h"
#include "localize/files.h"
#include "localize/tests.h"
#include "triage/gather.h"
#include "triage/ties/reach.h"
#include "triage/ties/ties.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

GuiltyCode localise(const Divergence &divergence, const Mix &before, Outlines &outlines,
                    const CheckContext &program) {
  return findGuiltyCode(
      divergence, before, outlines,
      [&](const Divergence &variant) { return Oracle(program.session, variant, Patience::Search); },
      [&](const Location &location) { return program.isUsersFile(location.path); });
}

std::optional<Location> locationOf(const GuiltyCode &guilty, Outlines &outlines) {
  if (guilty.functions.empty())
    return std::nullopt;
  const Definition &function = *guilty.functions[0];
  std::optional<Location> location = function.start.location;
  location->function = function.name;
  if (function.isLambda)
    nameFunction(location, outlines);
  return location;
}

std::vector<Evidence> whatLocalisingShowed(const GuiltyCode &guilty, const Kernel &kernel) {
  Strings names;
  for (const Definition *function : guilty.functions)
    addOnce(names, function->name);
  for (const size_t source :
       names.empty() && kernel.sources.size() > 1 ? guilty.sources : std::vector<size_t>())
    addOnce(names, reportedName(kernel, kernel.sources[source]));
  if (names.empty())
    return {};
  return {{CheckId::Localisation, Evidence::Observed,
           fmt::format("it goes wrong when only {} {} optimised", join(names, " and "),
                       names.size() == 1 ? "is" : "are")}};
}

/// Whether it accounts for all that differs in its run, or leaves that run without a meaning.
bool endsSearchInRun(const TriageResult &result) {
  return result.verdict == Verdict::FloatingPoint || result.verdict == Verdict::Unspecified ||
         result.verdict == Verdict::Nondeterministic || result.kind == FaultKind::Intermittent ||
         result.kind == FaultKind::FortifyAbort || (result.kind && damagesAnything(*result.kind));
}

void addCause(std::vector<TriageResult> &causes, TriageResult cause) {
  const auto same = std::ranges::find_if(causes, [&](const TriageResult &other) {
    return other.verdict == cause.verdict && other.kind == cause.kind && other.function() == cause.function();
  });
  if (same == causes.end())
    causes.push_back(std::move(cause));
  else
    for (const std::string &test : cause.tests)
      addOnce(same->tests, test);
}

} // namespace

/// Takes one cause after another out of the cell, until that agrees with the reference.
class Triager::CauseSearch {
public:
  CauseSearch(SurveyedProgram &program, Divergence whole, bool betweenReferences, TriageDepth depth)
      : program(program), session(program.context.session), left(std::move(whole)),
        betweenReferences(betweenReferences), depth(depth) {}

  std::vector<TriageResult> go() {
    constexpr size_t mostRounds = 6;
    std::vector<TriageResult> causes;
    for (size_t round = 0; round < mostRounds; ++round) {
      const std::vector<TestId> tests = openTests();
      const Divergence one = narrowed(tests);
      JudgedCause found = examine(one);
      if (depth == TriageDepth::Verdict)
        return {found.result};
      nameFunction(found.result.location, program.outlines);
      const bool remains = remove(found, one, tests);
      const auto alone = remains && tests.empty() ? divergenceOf(one, found.guilty.alone) : std::nullopt;
      found.result.difference = alone.value_or(one).result.difference;
      addCause(causes, std::move(found.result));
      if (!remains)
        return finished(std::move(causes));
    }
    addCause(causes, {.evidence = {{CheckId::Localisation, Evidence::OpenQuestion,
                                    "more differs than the other findings explain; fix those and run again"}},
                      .tests = namesOf(openTests()),
                      .difference = left.result.difference});
    return finished(std::move(causes));
  }

private:
  struct JudgedCause {
    TriageResult result;
    GuiltyCode guilty;
    bool isAllOfItsRun = false;
    bool blamesCompiler = false; ///< For its run as a whole.
  };

  static std::vector<TriageResult> finished(std::vector<TriageResult> causes) {
    if (causes.size() == 1)
      causes[0].difference = nullptr;
    return causes;
  }

  [[nodiscard]] std::vector<TestId> openTests() const {
    std::vector<TestId> tests = left.result.difference->tests;
    std::erase_if(tests, [&](const TestId &test) {
      return std::ranges::any_of(explained, [&](const TestId &other) { return isSameTest(test, other); });
    });
    return tests;
  }

  [[nodiscard]] Kernel kernelWith(const Divergence &divergence, const Mix &mix) const {
    return program.outlines.mixed(divergence.kernel, mix, unoptimisedConfigOf(divergence));
  }

  /// It keeps the sources as they are, and has the results that they give without the causes found so far.
  [[nodiscard]] Divergence narrowed(const std::vector<TestId> &tests) const {
    if (tests.empty())
      return left;
    Divergence mixed = left;
    mixed.kernel = kernelWith(left, removed);
    Divergence one = narrowToTest(session, mixed, tests[0]);
    one.kernel.sources = left.kernel.sources;
    return one;
  }

  /// Nothing if the mix agrees with the reference, or does not tell.
  [[nodiscard]] std::optional<Divergence> divergenceOf(const Divergence &divergence, const Mix &mix) const {
    if (mix.unoptimised.size() == divergence.kernel.sources.size())
      return std::nullopt;
    Divergence variant = divergence;
    variant.result =
        Oracle(session, divergence, Patience::Search).run(kernelWith(divergence, mix), divergence.cell);
    const auto &outcome = variant.result.outcome;
    // Code that is no longer optimised may be slow.
    if (!outcome || (outcome->ending.hitLimit() && !divergence.result.outcome->ending.hitLimit()))
      return std::nullopt;
    const auto difference = compareOutcomes(*divergence.expected, *outcome, divergence.kernel.options);
    if (!difference)
      return std::nullopt;
    variant.result.difference = std::make_shared<const Difference>(*difference);
    return variant;
  }

  /// Gives the finding its tests, and says whether anything else differs.
  bool remove(JudgedCause &found, const Divergence &one, const std::vector<TestId> &tests) {
    const bool wasLocalised = !found.guilty.sources.empty();
    const Args &flags =
        found.result.verdict == Verdict::FloatingPoint ? infoOf(*found.result.kind).disablingFlags : Args();
    const bool endsRun = found.isAllOfItsRun || !wasLocalised;
    found.result.tests = namesOf(tests);
    // A crash keeps later tests from running, so even a single test may not be all.
    if (endsRun && (tests.empty() || !one.kernel.project->test || (tests.size() == 1 && !wasLocalised)))
      return false;
    if (!flags.empty())
      left.cell = withFlags(left.cell, {flags[0]});
    else if (wasLocalised)
      removed = found.guilty.without;
    const auto rest = wasLocalised || !flags.empty() ? divergenceOf(left, removed) : left;
    if (!rest)
      return false;
    left = *rest;
    if (endsRun)
      explained.push_back(tests[0]);
    const std::vector<TestId> remaining = openTests();
    std::vector<TestId> own = tests;
    std::erase_if(own, [&](const TestId &test) { return test != tests[0] && contains(remaining, test); });
    found.result.tests = namesOf(own);
    mayBlameCompiler =
        found.blamesCompiler || (!tests.empty() && !remaining.empty() && remaining[0] != tests[0]);
    return !remaining.empty() || explained.empty();
  }

  JudgedCause examine(const Divergence &one) {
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
    left.kernel.options.compareOnlyEnding();
    return ending;
  }

  const CheckResults &checksOf(const CheckContext &context, bool thorough) {
    const Kernel &kernel = context.kernel;
    const TestId test = kernel.project ? kernel.project->test.value_or(TestId()) : TestId();
    const Digest key = Hasher()
                           .add(test.driversName)
                           .add(test.frameworksName)
                           .add(kernel.project && kernel.project->runsOnlyTest ? "alone" : "")
                           .add(kernel.options.compareStatusOnly ? "status" : "")
                           .add(thorough ? "thorough" : "")
                           .digest();
    return program.checks.get(key, [&] { return runChecks(context, thorough); });
  }

  JudgedCause examineComparing(const Divergence &one) {
    const CheckContext context(program.context.checkers, one.kernel, program.context.reference, one.expected,
                               one.ofReference);
    JudgedCause found{{}, {.alone = removed, .without = removed}};
    const bool canLocalise = canBeMixed(one) && !betweenReferences;
    CheckResults checks;
    session.executor.forEach(2, [&](size_t i) {
      if (i == 0)
        checks = checksOf(context, false);
      else if (canLocalise && depth == TriageDepth::EveryCause)
        found.guilty = localise(one, removed, program.outlines, context);
    });
    const auto isInQuestion = [](const Evidence &evidence) {
      return isFault(evidence) || evidence.kind == FaultKind::InlineAsmConstraints;
    };
    if (canLocalise && depth == TriageDepth::Verdict && std::ranges::any_of(checks.evidence, isInQuestion))
      found.guilty = localise(one, removed, program.outlines, context);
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

    found.result = judge(context, checks, one, removed, guilty, shown, mayBlameCompiler);
    found.isAllOfItsRun = endsSearchInRun(found.result);
    // No experiment removes a difference that has another cause too, and the compiler may be to blame for that one.
    found.blamesCompiler = found.result.verdict == Verdict::Miscompile;
    if ((found.blamesCompiler || found.result.verdict == Verdict::Undetermined) && !found.isAllOfItsRun &&
        !guilty.functions.empty() && depth == TriageDepth::EveryCause && divergenceOf(one, guilty.without))
      if (const auto alone = divergenceOf(one, guilty.alone))
        found.result = judge(context, checks, *alone, guilty.alone, guilty, shown, found.blamesCompiler);
    return found;
  }

  TriageResult judge(const CheckContext &context, const CheckResults &checks, Divergence divergence,
                     const Mix &mix, const GuiltyCode &guilty, const std::vector<Evidence> &shown,
                     bool mayBlame) {
    divergence.kernel = kernelWith(divergence, mix);
    divergence.runsPerTrial = 1;
    Oracle oracle(session, divergence, Patience::Full);
    oracle.onTrial = [&](const Kernel &, const BuildConfig &, const CellResult &result) {
      if (result.emulatorCrashed)
        context.recordEmulatorCrash(result.reason);
    };
    TriageEvidence evidence = gatherEvidence(
        {context, checks, oracle, divergence.cell, divergence.result.outcome, *divergence.result.difference,
         betweenReferences, divergence.result.repetition,
         guilty.functions.empty() || std::ranges::any_of(guilty.functions, &Definition::callsUnseenCode)});
    append(evidence.experiments, shown);
    if (!mayBlame && evidence.target)
      evidence.experiments.push_back(
          {CheckId::Localisation, Evidence::OpenQuestion,
           "the same run differs for another cause too; fix that one and run again"});
    evidence.guiltyFunction = locationOf(guilty, program.outlines);
    return decide(evidence);
  }

  SurveyedProgram &program;
  Session &session;
  Divergence left; ///< Its results are those of its sources with `removed`.
  bool betweenReferences;
  TriageDepth depth;
  Mix removed;
  std::vector<TestId> explained;
  bool mayBlameCompiler = true;
};

Triager::SurveyedProgram::SurveyedProgram(CheckerToolchains &checkers, const Divergence &divergence,
                                          const BuildConfig &reference)
    : kernel(surveyed(checkers.session, divergence.kernel, divergence.reference)),
      context(checkers, kernel, reference, divergence.expected),
      outlines(kernel, std::bind_front(&CheckContext::askHelper, &context)) {}

Triager::SurveyedProgram &Triager::programOf(const Divergence &divergence) {
  const BuildConfig reference = referenceToExamine(divergence.cell, divergence.reference);
  const std::string key = keyAcrossCompilers(divergence.kernel, reference) + reference.toolchain->id() +
                          join(divergence.kernel.options.environment, "\n");
  return *programs.get(key,
                       [&] { return std::make_unique<SurveyedProgram>(checkers, divergence, reference); });
}

std::vector<TriageResult> Triager::causesOf(Divergence divergence, bool betweenReferences,
                                            TriageDepth depth) {
  SurveyedProgram &program = programOf(divergence);
  divergence.kernel = program.kernel;
  return CauseSearch(program, std::move(divergence), betweenReferences, depth).go();
}

std::optional<Location> Triager::locateCrash(Divergence divergence) {
  if (!canBeMixed(divergence) || !divergence.expected ||
      divergence.result.crashKind != FaultKind::InternalError)
    return std::nullopt;
  SurveyedProgram &program = programOf(divergence);
  divergence.kernel = program.kernel;
  return locationOf(localise(divergence, {}, program.outlines, program.context), program.outlines);
}

} // namespace wrongcode
