// How a project's build takes shortcuts, and finds out whether they held.
#include "kernel/project/build.h"
#include "kernel/project/stubs.h"

namespace wrongcode {

/// Without those that a check or an experiment has added.
Args ProjectBuild::matrixFlagsAmong(const Args &flags) const {
  if (!project.shortcuts)
    return flags;
  const std::vector<Flag> ofMatrix = groupFlags(project.shortcuts->matrixFlags);
  return filterFlags(flags,
                     [&](const Flag &flag) { return flag[0].starts_with("-m") || contains(ofMatrix, flag); });
}

Digest ProjectBuild::keyOfRecording() const {
  return Hasher()
      .add(tree().string())
      .add(config.toolchain->fingerprint)
      .add(config.toolchain->driver(Language::C))
      .add(matrixFlagsAmong(probeFlags()))
      .digest();
}

std::string ProjectBuild::testThatRuns() const { return project.runsOnlyTest ? project.test->name() : ""; }

/// A recording is made as the reference is, or unoptimised, so whatever it keeps is right.
/// A trial that optimises, or whose stubs are untested, thus has to wait for a build of that kind.
bool ProjectBuild::isOnlyForRecording() const {
  return isRecording && project.shortcuts &&
         (!project.shortcuts->areTested || !runByBuild.empty() || config.asBuilt ||
          asksToOptimise(config.flags));
}

void ProjectBuild::chooseShortcuts() {
  const std::optional<Recording> *recorded = history.recordings.find(keyOfRecording());
  const auto &shortcuts = project.shortcuts;
  const bool isSurvey = project.surveyed && kernel.sources.empty();
  const bool mayRebuild = shortcuts && shortcuts->rebuilds && project.patched.empty();
  isRecording = recorded == nullptr && (isSurvey || mayRebuild) && tracing == Tracing::None;
  if (shortcuts && (shortcuts->areTested || !isRecording))
    stubbed = shortcuts->stubbed;
  if (mayRebuild && recorded != nullptr && *recorded)
    planRebuild(**recorded);
  if (!toUpdate)
    std::erase_if(stubbed, [&](const std::string &unit) { return runByBuild.contains(unit); });
}

void ProjectBuild::planRebuild(const Recording &recorded) {
  const std::set<std::string> &varying = project.shortcuts->varying;
  recording = &recorded;
  std::set<fs::path> used = history.filesUsed(testThatRuns());
  for (const Recording::Call &call : recording->calls)
    for (const JournalEntry &entry : call) {
      if (entry.isLink() || stubbed.contains(entry.unit()))
        continue;
      if (call.back().isLink()) // a trial shows each compilation
        used.insert(entry.output);
      for (const std::string &file : varying.empty() ? Strings() : entry.files)
        used.insert((fs::path(entry.folder) / file).lexically_normal());
    }
  toUpdate = filesToUpdate(*recording, used, varying);
}

Units ProjectBuild::markedStubs() const {
  return stubsMarked(stubbed, *project.stubPlans, buildDir.path() / "marks");
}

void ProjectBuild::saveRecording(const TreeChanges &changes, const WrapperOrders &given, bool stayedInTree) {
  if (!markedStubs().empty())
    return;
  const auto &saved = history.recordings.get(keyOfRecording(), [&]() -> std::optional<Recording> {
    if (!stayedInTree || fs::exists(given.precompiledMark()))
      return std::nullopt;
    std::vector<JournalEntry> kept = entries;
    dropTrialPrograms(kept, tree());
    return recordBuild(tree(), kept, changes, session.executor.lastingFolder() / "built");
  });
  if (saved)
    keepResultsOf(*saved, given, history);
}

std::optional<StepResult> ProjectBuild::buildFromRecording(const WrapperOrders &given) {
  const auto run = [this, usual = environment()](const Args &command, const Args &variables,
                                                 const fs::path &folder) {
    return buildDir.build(confined(command), usual + variables, folder);
  };
  const bool succeeded = rebuild.emplace(session.executor, buildDir, history, *recording, given, run)
                             .go(toUpdate.value(), project.shortcuts.value().varying);
  const std::optional<StepResult> compilers = take(rebuild->entries());
  if (succeeded)
    return std::nullopt;
  return compilers.value_or(failureSaying("the recorded commands cannot be repeated"));
}

void ProjectBuild::noteFilesUsed(std::vector<fs::path> files) {
  for (fs::path &file : files)
    file = file.lexically_relative(tree());
  history.filesUsed(testThatRuns(), files);
}

/// Other flags may have an object use data that the reference's did not, such as a class's type information.
void ProjectBuild::findMissedSources() {
  if (stubbed.empty())
    return;
  Strings undefined;
  for (const JournalEntry &entry : entries)
    if (!entry.isLink() && !stubbed.contains(entry.unit()))
      append(undefined, history.undefinedSymbols.get(entry.made, [&] {
        return readSymbols(buildDir.read(entry.made).value_or("")).value_or(ObjectSymbols()).undefined;
      }));
  missed = stubsLacking(undefined, stubbed, *project.stubPlans);
  missed.merge(markedStubs());
}

void ProjectBuild::reviewShortcuts(bool hasFailed) {
  const std::vector<fs::path> stale = rebuild ? rebuild->finish() : std::vector<fs::path>();
  history.filesUsed(testThatRuns(), stale);
  findMissedSources();
  if (project.shortcuts)
    trial.coverage = {.isHosted = project.isHosted,
                      .stubbed = project.shortcuts->areTested ? Units() : stubbed,
                      .usedRecording = rebuild.has_value()};
  // A source that does not compile would not without the shortcuts either.
  const bool failedToLink = hasFailed && failed && failed->isLink();
  const bool failedOtherwise = hasFailed && !failed;
  if (!stale.empty())
    flaw = Flaw::UsedStaleFile;
  else if (!rebuild && !trial.outcome && !markedStubs().empty())
    flaw = Flaw::BuildRanStub;
  else if (!missed.empty())
    flaw = Flaw::MissedSources;
  else if (!stubbed.empty() && (failedToLink || (failedOtherwise && !rebuild)))
    flaw = Flaw::FailedWithStubs;
  else if (rebuild && (failedToLink || failedOtherwise))
    flaw = Flaw::RebuildFailed;
  else if (isOnlyForRecording())
    flaw = hasFailed ? Flaw::RebuildFailed : Flaw::OnlyRecorded;
  if (flaw == Flaw::BuildRanStub)
    history.noteRunByBuild(missed, stubbed, *project.stubPlans);
}

} // namespace wrongcode
