// How a project's build takes shortcuts, and finds out whether they held.
#include "kernel/project/build.h"
#include "kernel/project/stubs.h"

namespace wrongcode {

Digest ProjectBuild::keyOfRecording() const {
  const Args flags = filterFlags(probeFlags(), [&](const Flag &flag) {
    return !project.shortcuts || flag[0].starts_with("-m") ||
           contains(groupFlags(project.shortcuts->usersFlags), flag);
  });
  return Hasher()
      .add(tree().string())
      .add(config.toolchain->fingerprint)
      .add(config.toolchain->driver(Language::C))
      .add(flags)
      .digest();
}

std::string ProjectBuild::testThatRuns() const { return project.runsOnlyTest ? project.test->name() : ""; }

/// At first nearly every source is stubbed, and the build system might act on that.
bool ProjectBuild::isOnlyForRecording() const {
  return isRecorded && project.shortcuts && !project.shortcuts->areTested;
}

void ProjectBuild::chooseShortcuts() {
  const std::optional<Recording> *recorded = history.recordings.find(keyOfRecording());
  isRecorded = recorded == nullptr && project.surveyed && project.patched.empty() && tracing == Tracing::None;
  const auto &shortcuts = project.shortcuts;
  if (!shortcuts || isOnlyForRecording())
    return;
  stubbed = shortcuts->stubbed;
  if (!shortcuts->rebuilds || recorded == nullptr || !*recorded)
    return;
  recording = &**recorded;
  std::set<fs::path> used = history.filesUsed(testThatRuns());
  // A trial shows each compilation, and some calls that compile also link.
  for (const Recording::Call &call : recording->calls)
    for (const JournalEntry &entry : call)
      if (call.back().isLink() && !entry.isLink() && !stubbed.contains(entry.unit()))
        used.insert(entry.output);
  toUpdate = filesToUpdate(*recording, used, shortcuts->varying);
}

void ProjectBuild::saveRecording(const TreeChanges &changes, const WrapperOrders &given, bool stayedInTree) {
  if (!stubsCalled(stubbed, buildDir.path() / "marks").empty())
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
  const Args usual = environment();
  rebuild.emplace(session.executor, buildDir, history, *recording, given, toUpdate.value(),
                  project.shortcuts.value().varying,
                  [&](const Args &command, const Args &variables, const fs::path &folder) {
                    return buildDir.build(confined(command), usual + variables, folder);
                  });
  const std::optional<StepResult> compilers = take(rebuild->entries);
  if (rebuild->succeeded)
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
  missed = stubsLacking(undefined, stubbed, *project.symbols);
  missed.merge(stubsCalled(stubbed, buildDir.path() / "marks"));
}

void ProjectBuild::reviewShortcuts(bool hasFailed) {
  const std::vector<fs::path> stale = rebuild ? rebuild->finish() : std::vector<fs::path>();
  history.filesUsed(testThatRuns(), stale);
  findMissedSources();
  std::tie(trial.coverage.stubbed, trial.coverage.wasRebuilt) = std::pair(stubbed, rebuild.has_value());
  const bool failedToLink = hasFailed && failed && failed->isLink();
  if (!stale.empty())
    flaw = Flaw::UsedStaleFile;
  else if (!missed.empty())
    flaw = Flaw::MissedSources;
  else if (!stubbed.empty() && (failedToLink || (hasFailed && !failed && !rebuild)))
    flaw = Flaw::FailedWithStubs;
  else if (rebuild && (failedToLink || (hasFailed && !failed)))
    flaw = Flaw::RebuildFailed;
  else if (!hasFailed && isOnlyForRecording())
    flaw = Flaw::OnlyRecorded;
}

} // namespace wrongcode
