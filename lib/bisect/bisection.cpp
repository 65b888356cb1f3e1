#include "bisect/stages.h"
#include "kernel/project/survey.h"
#include "search/delta.h"
#include "support/interrupt.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

class Bisector {
public:
  Bisector(Workbench &bench, Divergence given, const BisectOptions &options)
      : divergence(std::move(given)), options(options), panel(bench),
        subject(panel, divergence.kernel, divergence.reference, divergence.expected),
        prober(bench, divergence, [this](size_t builds) { report(builds); }) {}

  Bisection go() {
    const auto start = std::chrono::steady_clock::now();
    try {
      runStages();
      found.complete = true;
    } catch (const Interrupted &) {
      found.complete = false;
    }
    found.searched = divergence;
    found.builds = prober.builds();
    found.took = std::chrono::steady_clock::now() - start;
    return std::move(found);
  }

private:
  void runStages() {
    if (divergence.isIntermittent() && !divergence.referenceVaries() && !followsRareFailure()) {
      found.repeats = false;
      return;
    }
    if (!options.onlyPassAndCures)
      findGuiltyFiles();
    if (!options.onlyFiles) {
      begin("Finding whose fault it is");
      found.judgement = judgeDivergence(panel, divergence);
      keepToWhatWasJudged(divergence, *found.judgement);
      if (found.judgement->referenceIsWrong)
        followReference();
      begin("Checking that it repeats");
      found.repeats = repeats();
      if (!*found.repeats)
        found.files.reset();
      else if (focusOnFiles())
        searchWithinFiles();
    }
  }

  /// Every later stage takes the cell for the wrong side, so the two change places.
  void followReference() {
    std::swap(divergence.cell, divergence.reference);
    std::swap(divergence.result.outcome, divergence.expected);
    divergence.result.difference = std::make_shared<const Difference>(
        compareOutcomes(*divergence.expected, *divergence.result.outcome, divergence.kernel.options)
            .value_or(*divergence.result.difference));
    divergence.result.repetition = divergence.ofReference = nullptr;
    found.notes = {fmt::format("The reference is the wrong side, so it was searched, and compared with {}.",
                               describe(divergence.reference))};
    if (!options.onlyPassAndCures)
      findGuiltyFiles();
  }

  void findGuiltyFiles() {
    begin("Finding the file");
    divergence.kernel = surveyed(prober.bench, divergence.kernel, divergence.reference);
    if (divergence.kernel.sources.size() > 1 || options.onlyFiles)
      found.files = findFiles(prober, found.notes);
  }

  /// The other files of a project stay as the reference has them, and so come from the cache.
  bool focusOnFiles() {
    Kernel &kernel = divergence.kernel;
    if (kernel.project && found.files) {
      kernel.sources = pick(kernel.sources, found.files->sources);
      kernel.project->otherFlags = divergence.reference.flags;
    }
    const auto cell = spelledOut(kernel, divergence.cell,
                                 [&](const Setup &setup) { return prober.test(setup) == Answer::Bad; });
    if (cell)
      divergence.cell = *cell;
    else
      found.notes.emplace_back(
          "No one list of flags gives what the project's mix of them does, so the search "
          "ends here.");
    return cell.has_value();
  }

  void searchWithinFiles() {
    begin("Finding the pass");
    findPass();
    if (!*found.repeats || options.onlyPass)
      return;
    std::optional<Annotator> annotator;
    if (found.pass) {
      begin("Finding the place");
      annotator.emplace(prober, subject, found.pass->step);
      if (Place place = findPlace(prober, *annotator, *found.pass); !place.symbol.empty() || place.loop)
        found.place = std::move(place);
    }
    if (!options.onlyPassAndCures) {
      begin("Finding the least flags");
      if (Words flags = findMinimalFlags(prober, found); confirm(prober.with(flags), Answer::Bad))
        found.minimalFlags = std::move(flags);
      else
        return;
    }
    begin("Finding cures");
    found.cures = findCures(prober, found);
    if (options.onlyPassAndCures)
      return;
    begin("Trying other versions");
    found.versions = findVersions(prober, found, options.moreVersions);
    if (found.place && !liesWithProgram(found)) {
      begin("Testing a workaround");
      found.workaround = findWorkaround(prober, *annotator, found);
    }
    if (found.pass && options.dumps) {
      begin("Making dumps");
      found.dumps = makeDumps(prober, found);
    }
  }

  bool repeats() {
    constexpr size_t mostRuns = 30;
    const Judgement &judgement = *found.judgement;
    if (judgement.verdict == "nondeterministic" || divergence.referenceVaries())
      return false;
    if (judgement.kind == "intermittent" && divergence.runsPerTrial == 1)
      return false;
    if (divergence.isCrash())
      return crashRepeats();
    return prober.repeats(divergence.cell, Answer::Bad, mostRuns) &&
           prober.repeats(divergence.reference, Answer::Good, mostRuns);
  }

  bool followsRareFailure() {
    begin("Measuring how often it fails");
    if (!measureRarity(prober.bench, divergence))
      return false;
    found.notes.push_back(fmt::format("The cell {}, so a build only counts as right after {}.",
                                      inWords(divergence.result.repetition->tally),
                                      counted(divergence.runsPerTrial, "run")));
    return true;
  }

  /// An unused macro makes a new build of it.
  bool crashRepeats() {
    const size_t builds = divergence.result.crashKind == "internal-error" ? 4 : 0;
    for (size_t i = 0; i < builds; ++i)
      if (prober.test(prober.adding({fmt::format("-DWRONGCODE_TRY={}", i)})) != Answer::Bad)
        return false;
    return true;
  }

  void findPass() {
    Words notes;
    auto pass = passKnowledge(prober).find(prober, notes);
    if (!pass && !divergence.isCrash()) {
      prober.anyEndingCounts = true;
      Words ignored;
      pass = passKnowledge(prober).find(prober, ignored);
      prober.anyEndingCounts = pass.has_value();
      if (pass)
        notes = {"Builds that end in other ways than the cell had to count as wrong too, for it fails in "
                 "several."};
    }
    append(found.notes, notes);
    if (pass && hasFlagStarting(pass->bad, "-fdisable-"))
      found.notes.emplace_back(
          "The passes that are off on both sides also make it differ. They may repeat the mistake, "
          "or be a second cause, such as floating-point contraction.");
    if (pass && confirm(prober.adding(pass->good), Answer::Good) &&
        confirm(prober.adding(pass->bad), Answer::Bad))
      found.pass = std::move(pass);
  }

  /// A search ends somewhere even on chance answers, so what it finds is run again. One failure voids it all.
  bool confirm(const Setup &setup, Answer answer) {
    constexpr size_t mostRuns = 10;
    const Words linkAnew = prober.usesLto() ? Words{"-Wl,--defsym=wrongcode_try=1"} : Words();
    if (prober.repeats(withFlags(setup, linkAnew), answer, mostRuns))
      return true;
    found = {.judgement = found.judgement, .repeats = false};
    return false;
  }

  void begin(std::string_view next) {
    activity = next;
    report(prober.builds());
  }

  void report(size_t builds) const {
    if (options.progress && !activity.empty())
      options.progress(activity, builds);
  }

  Divergence divergence;
  const BisectOptions &options;
  std::string_view activity;
  Panel panel;
  Subject subject;
  Prober prober;
  Bisection found;
};

} // namespace

bool liesWithProgram(const Bisection &found) {
  return contains(Words{"undefined-behavior", "floating-point", "unspecified"}, found.judgement->verdict);
}

std::string whyItDoesNotRepeat(const Divergence &divergence) {
  if (divergence.referenceVaries())
    return "the reference itself " + inWords(divergence.ofReference->tally);
  if (divergence.isIntermittent())
    return "the divergence is too rare, or its rate too unsteady";
  return divergence.isCrash() ? "the divergence does not repeat on every run"
                              : "the divergence does not repeat on every run (--stress follows a rare one)";
}

Bisection bisect(Workbench &bench, const Divergence &divergence, const BisectOptions &options) {
  return Bisector(bench, divergence, options).go();
}

} // namespace wrongcode
