#include "bisect/devices/search.h"
#include "bisect/stages.h"
#include "kernel/project/survey.h"
#include "localize/shortcuts.h"
#include "search/delta.h"
#include "support/interrupt.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

class Bisector {
public:
  Bisector(Session &session, Divergence given, const BisectOptions &options)
      : divergence(std::move(given)), options(options), checkers(session),
        program(checkers, divergence.kernel, divergence.reference, divergence.expected),
        context(session, divergence, [this](size_t builds) { report(builds); }) {}

  Bisection go() {
    const auto start = std::chrono::steady_clock::now();
    try {
      runStages();
      found.complete = true;
    } catch (const Interrupted &) {
      found.complete = false;
    }
    found.searched = divergence;
    found.builds = context.builds();
    found.took = std::chrono::steady_clock::now() - start;
    return std::move(found);
  }

private:
  void runStages() {
    if (divergence.isIntermittent() && !divergence.referenceVaries() && !followsRareFailure()) {
      found.repeats = false;
      return;
    }
    if (!options.onlyPassAndWorkaround && !isOnDevice())
      findGuiltyFiles();
    if (!options.onlyFiles) {
      begin(options.onlyPassAndWorkaround ? "Checking the verdict" : "Finding whose fault it is");
      found.triage = triageDivergence(checkers, divergence);
      keepToWhatWasTriaged(divergence, *found.triage);
      if (found.triage->wrongSide == Side::Reference)
        followReference();
      begin("Checking that it repeats");
      found.repeats = repeats();
      if (!*found.repeats)
        found.files.reset();
      else if (isOnDevice())
        searchOnDevice();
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
    if (!options.onlyPassAndWorkaround)
      findGuiltyFiles();
  }

  void findGuiltyFiles() {
    begin("Finding the file");
    divergence.kernel = surveyed(context.session, divergence.kernel, divergence.reference);
    divergence = withShortcuts(context.session, divergence);
    if (divergence.kernel.sources.size() > 1 || options.onlyFiles)
      found.files = findFiles(context, found.notes);
  }

  /// The other files of a project stay as the reference has them, and so come from the cache.
  bool focusOnFiles() {
    Kernel &kernel = divergence.kernel;
    if (kernel.project && found.files) {
      kernel.sources = pick(kernel.sources, found.files->sources);
      const BuildConfig others = unoptimisedConfigOf(divergence);
      std::tie(kernel.project->otherFlags, kernel.project->othersAsBuilt) =
          std::tie(others.flags, others.asBuilt);
    }
    const auto cell = spelledOut(kernel, divergence.cell, [&](const BuildConfig &config) {
      return context.test(config) == Answer::Bad;
    });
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
    if (!*found.repeats)
      return;
    std::optional<Annotator> annotator;
    if (found.pass) {
      begin("Testing whether the pass is the cause");
      found.pass->role = findRole(context, found);
      begin("Finding the location");
      annotator.emplace(context, program, found.pass->step);
      if (GuiltyLocation location = findLocation(context, *annotator, *found.pass);
          !location.symbol.empty() || location.loop)
        found.location = std::move(location);
    }
    if (!options.onlyPassAndWorkaround && !options.onlyToIdentify) {
      begin("Finding the minimal flags");
      if (!adoptMinimalFlags(findMinimalFlags(context, found)))
        return;
    }
    begin("Finding workaround flags");
    found.workaroundFlags = findWorkaroundFlags(context, found);
    if (options.onlyPassAndWorkaround)
      return;
    begin("Trying other versions");
    found.versions = findVersions(context, found, options.moreVersions);
    if (blameOf(found.triage->verdict) == Blame::Compiler)
      found.releases = findReleases(*divergence.cell.toolchain, *found.versions);
    found.knownAs = findKnownBug(context, found);
    if (found.location && !liesWithProgram(found) && !options.onlyToIdentify) {
      begin("Testing a workaround");
      found.workaround = findWorkaround(context, *annotator, found);
    }
    if (found.pass && options.dumps) {
      begin("Making dumps");
      found.dumps = makeDumps(context, found);
    }
  }

  [[nodiscard]] bool isOnDevice() const { return infoOf(divergence.kernel.language()).needsGpu; }

  void searchOnDevice() {
    begin("Finding the pass");
    adoptPass(findDevicePass(context, found.notes));
    if (!*found.repeats)
      return;
    begin("Trying other settings");
    found.settings = tryDeviceSettings(context);
    begin("Finding the minimal flags");
    if (!adoptMinimalFlags(findMinimalDeviceFlags(context)))
      return;
    begin("Finding workaround flags");
    found.workaroundFlags = findDeviceWorkarounds(context, found);
    begin("Trying other versions");
    found.versions = findVersions(context, found, options.moreVersions);
  }

  bool adoptMinimalFlags(Args flags) {
    if (confirm(context.with(flags), Answer::Bad))
      found.minimalFlags = std::move(flags);
    return found.minimalFlags.has_value();
  }

  bool repeats() {
    constexpr size_t mostRuns = 30;
    const TriageResult &triage = *found.triage;
    if (triage.verdict == Verdict::Nondeterministic || divergence.referenceVaries())
      return false;
    if (triage.kind == FaultKind::Intermittent && divergence.runsPerTrial == 1)
      return false;
    if (divergence.isCrash())
      return crashRepeats();
    return context.repeats(divergence.cell, Answer::Bad, mostRuns) &&
           context.repeats(divergence.reference, Answer::Good, mostRuns);
  }

  bool followsRareFailure() {
    begin("Measuring how often it fails");
    if (!measureRarity(context.session, divergence))
      return false;
    found.notes.push_back(fmt::format("The cell {}, so a build only counts as right after {}.",
                                      inWords(divergence.result.repetition->tally),
                                      counted(divergence.runsPerTrial, "run")));
    return true;
  }

  /// An unused macro makes a new build of it.
  bool crashRepeats() {
    const size_t builds = divergence.result.crashKind == FaultKind::InternalError ? 4 : 0;
    for (size_t i = 0; i < builds; ++i)
      if (context.test(context.adding({fmt::format("-DWRONGCODE_TRY={}", i)})) != Answer::Bad)
        return false;
    return true;
  }

  void findPass() {
    Strings notes;
    auto pass = passKnowledge(context).find(context, notes);
    if (!pass && !divergence.isCrash()) {
      context.likeness = Likeness::AnyEnding;
      Strings ignored;
      pass = passKnowledge(context).find(context, ignored);
      context.likeness = pass ? Likeness::AnyEnding : Likeness::SameEnding;
      if (pass)
        notes = {"Builds that end in other ways than the cell had to count as wrong too, for it fails in "
                 "several."};
    }
    append(found.notes, notes);
    if (pass && hasFlagStarting(pass->bad, "-fdisable-"))
      found.notes.emplace_back(
          "The passes that are off on both sides also make it differ. They may repeat the mistake, "
          "or be a second cause, such as floating-point contraction.");
    adoptPass(std::move(pass));
  }

  void adoptPass(std::optional<GuiltyPass> pass) {
    if (pass && confirm(context.adding(pass->good), Answer::Good) &&
        confirm(context.adding(pass->bad), Answer::Bad))
      found.pass = std::move(pass);
  }

  /// A search ends somewhere even on chance answers, so what it finds is run again. One failure voids it all.
  bool confirm(const BuildConfig &config, Answer answer) {
    constexpr size_t mostRuns = 10;
    const Args linkAnew = context.usesLto() ? Args{"-Wl,--defsym=wrongcode_try=1"} : Args();
    if (context.repeats(withFlags(config, linkAnew), answer, mostRuns))
      return true;
    found = {.triage = found.triage, .repeats = false};
    return false;
  }

  void begin(std::string_view next) {
    activity = next;
    report(context.builds());
  }

  void report(size_t builds) const {
    if (options.progress && !activity.empty())
      options.progress(activity, builds);
  }

  Divergence divergence;
  const BisectOptions &options;
  std::string_view activity;
  CheckerToolchains checkers;
  CheckContext program;
  BisectContext context;
  Bisection found;
};

} // namespace

bool liesWithProgram(const Bisection &found) {
  const Blame blame = blameOf(found.triage->verdict);
  return blame == Blame::Program || blame == Blame::Neither;
}

std::string whyItDoesNotRepeat(const Divergence &divergence) {
  if (divergence.referenceVaries())
    return "the reference itself " + inWords(divergence.ofReference->tally);
  if (divergence.isIntermittent())
    return "the divergence is too rare, or its rate too unsteady";
  return divergence.isCrash() ? "the divergence does not repeat on every run"
                              : "the divergence does not repeat on every run (--stress follows a rare one)";
}

Bisection bisect(Session &session, const Divergence &divergence, const BisectOptions &options) {
  return Bisector(session, divergence, options).go();
}

} // namespace wrongcode
