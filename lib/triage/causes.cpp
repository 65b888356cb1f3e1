#include "triage/causes.h"

#include "kernel/tests/selection.h"
#include "localize/shortcuts.h"
#include "localize/tests.h"
#include "triage/checks/focus.h"
#include "triage/replay/search.h"
#include "triage/targets/across_targets.h"
#include "triage/ties/ties.h"
#include "triage/triage_context.h"

#include <set>

namespace wrongcode {
namespace {

void addCause(std::vector<TriageResult> &causes, TriageResult cause) {
  const auto same = std::ranges::find_if(causes, [&](const TriageResult &other) {
    return other.verdict == cause.verdict && other.kind == cause.kind &&
           other.functionAndFile() == cause.functionAndFile();
  });
  if (same == causes.end())
    return causes.push_back(std::move(cause));
  Strings tests;
  std::ranges::set_union(same->tests, cause.tests, std::back_inserter(tests));
  same->tests = std::move(tests);
}

/// Takes one cause after another out of the cell, until that agrees with the reference.
class CauseSearch {
public:
  CauseSearch(CauseJudge judge, Divergence whole)
      : judge(std::move(judge)), program(this->judge.program), left(std::move(whole)) {}

  std::vector<TriageResult> go(const CauseListener &onCause) {
    constexpr size_t mostCauses = 6;
    constexpr size_t mostRounds = 16; // each source has its own copy of a header's function
    std::vector<TriageResult> causes;
    Answer rest = Answer::Bad;
    for (size_t round = 0; rest == Answer::Bad && round < mostRounds && causes.size() < mostCauses; ++round) {
      const std::vector<TestId> tests = openTests();
      const Divergence one = narrowed(tests);
      JudgedCause found = judge.examine(one);
      if (judge.depth == TriageDepth::Verdict)
        return {found.result};
      if (found.wentByEnding)
        left.kernel.options.compareOnlyEnding();
      if (found.result.location)
        program.outlines.nameFunction(*found.result.location);
      if (onCause)
        onCause(found.result);
      rest = remove(found, one, tests);
      found.result.tests = namesOf(rest == Answer::Bad ? testsExplainedAmong(tests) : tests);
      const auto alone = rest == Answer::Bad && tests.empty()
                             ? program.runWith(one, found.guilty.alone).result.difference
                             : nullptr;
      found.result.difference = alone ? alone : one.result.difference;
      addCause(causes, std::move(found.result));
    }
    if (rest != Answer::Good)
      addCause(causes,
               {.evidence = {{CheckId::Localisation, Evidence::OpenQuestion,
                              rest == Answer::Bad
                                  ? "more differs than the other findings explain; fix those and run again"
                                  : "the cell cannot be run without the other findings' causes, so more may "
                                    "differ; fix those and run again"}},
                .tests = namesOf(openTests()),
                .difference = left.result.difference});
    if (causes.size() == 1)
      causes[0].difference = nullptr;
    return causes;
  }

private:
  [[nodiscard]] std::vector<TestId> openTests() const {
    std::vector<TestId> tests = left.result.difference->tests;
    std::erase_if(tests, [&](const TestId &test) {
      return std::ranges::any_of(explained, [&](const TestId &other) { return isSameTest(test, other); });
    });
    return tests;
  }

  /// It keeps the sources as they are, and has the results that they give without the causes found so far.
  [[nodiscard]] Divergence narrowed(const std::vector<TestId> &tests) const {
    Session &session = program.context.session;
    Divergence mixed = left;
    mixed.kernel = program.kernelWith(left, judge.removed);
    Divergence one = withShortcuts(session, tests.empty() ? mixed : narrowToTest(session, mixed, tests[0]));
    one.kernel.sources = left.kernel.sources;
    return one;
  }

  /// The first was examined, and the others went with its cause.
  [[nodiscard]] std::vector<TestId> testsExplainedAmong(std::vector<TestId> tests) const {
    const std::vector<TestId> open = openTests();
    std::set<TestId> remaining(open.begin(), open.end());
    if (!tests.empty())
      remaining.erase(tests[0]);
    std::erase_if(tests, [&](const TestId &test) { return remaining.contains(test); });
    return tests;
  }

  /// Bad if anything else differs.
  Answer remove(const JudgedCause &found, const Divergence &one, const std::vector<TestId> &tests) {
    const bool wasLocalised = !found.guilty.sources.empty();
    const bool endsRun = found.isAllOfItsRun || !wasLocalised;
    // A crash keeps later tests from running, so even a single test may not be all.
    if (endsRun && (tests.empty() || !one.kernel.project->test || (tests.size() == 1 && !wasLocalised)))
      return Answer::Good;
    // One relaxation of arithmetic shows in many functions.
    const Args flags =
        found.result.verdict == Verdict::FloatingPoint ? infoOf(*found.result.kind).disablingFlags : Args();
    if (!flags.empty())
      left.cell = withFlags(left.cell, {flags[0]});
    else if (wasLocalised)
      judge.removed = found.guilty.without;
    if (wasLocalised || !flags.empty()) {
      Divergence rest = program.runWith(left, judge.removed);
      if (!rest.result.difference)
        return rest.result.outcome ? Answer::Good : Answer::CannotTell;
      left = std::move(rest);
    }
    if (endsRun)
      explained.push_back(tests[0]);
    const std::vector<TestId> remaining = openTests();
    judge.mayBlameCompiler =
        found.blamesCompiler || (!tests.empty() && !remaining.empty() && remaining[0] != tests[0]);
    return remaining.empty() && !left.result.difference->tests.empty() ? Answer::Good : Answer::Bad;
  }

  CauseJudge judge;
  SurveyedProgram &program;
  Divergence left;               ///< Its results are those of its sources without the causes found so far.
  std::vector<TestId> explained; ///< Whatever else differs in these comes from a cause that was found.
};

} // namespace

SurveyedProgram &Triager::programOf(const Divergence &divergence) {
  const BuildConfig reference = referenceToExamine(divergence.cell, divergence.reference);
  const std::string key = keyAcrossCompilers(divergence.kernel, reference) + reference.toolchain->id() +
                          join(divergence.kernel.options.environment, "\n");
  return *programs.get(key,
                       [&] { return std::make_unique<SurveyedProgram>(checkers, divergence, reference); });
}

std::vector<TriageResult> Triager::causesOf(Divergence divergence, bool betweenReferences,
                                            TriageDepth depth) {
  SurveyedProgram &program = programOf(divergence);
  if (divergence.cell.toolchain->target != divergence.reference.toolchain->target) {
    Divergence reversed = divergence;
    std::tie(reversed.reference, reversed.expected) = std::tie(divergence.cell, divergence.result.outcome);
    reversed.ofReference = nullptr;
    return {triageAcrossTargets(divergence, program, programOf(reversed))};
  }
  program.adopt(divergence);
  return CauseSearch({program, betweenReferences, depth}, std::move(divergence)).go(onCause);
}

std::optional<Divergence> Triager::replayOf(Divergence divergence) {
  if (divergence.isCrash() || !canBeMixed(divergence))
    return std::nullopt;
  SurveyedProgram &program = programOf(divergence);
  program.adopt(divergence);
  divergence = withShortcuts(checkers.session, divergence);
  const GuiltyCode guilty = program.localise(divergence, {});
  CheckContext context(checkers, divergence.kernel, program.context.reference, divergence.expected);
  focusOn(context, guilty.sources);
  std::optional<Divergence> found;
  searchReplays(context, divergence, guilty, program.outlines, [&](const Replay &replay) {
    found = replay.divergence;
    return true;
  });
  return found;
}

std::optional<Location> Triager::locateCrash(Divergence divergence) {
  if (!canBeMixed(divergence) || !divergence.expected ||
      divergence.result.crashKind != FaultKind::InternalError)
    return std::nullopt;
  SurveyedProgram &program = programOf(divergence);
  program.adopt(divergence);
  return program.locationOf(program.localise(divergence, {}));
}

} // namespace wrongcode
