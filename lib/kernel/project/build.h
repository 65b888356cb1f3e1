#pragma once

#include "execute/build_dir.h"
#include "kernel/project/coverage.h"
#include "kernel/project/rebuild.h"
#include "kernel/tests/results.h"
#include "kernel/tests/selection.h"
#include "kernel/trial.h"

#include <span>

namespace wrongcode {

/// One build and run of a project, in a copy that lasts as long as this does.
class ProjectBuild {
public:
  enum class Tracing : uint8_t {
    None,
    Calls,  ///< Its programs write down how they are called.
    Loader, ///< The dynamic loader writes down what it loads. That can change the outcome.
  };

  ProjectBuild(Session &session, const Kernel &kernel, const BuildConfig &config,
               Tracing tracing = Tracing::None);

  /// Shaped like that of any other kernel: a step for each of the kernel's sources, then one for the rest.
  Trial trial;

  /// Why the trial counts for nothing. That only happens with shortcuts.
  enum class Flaw : uint8_t {
    None,
    OnlyRecorded,  ///< It was made for the sake of its recording.
    UsedStaleFile, ///< The next rebuild updates that file too.
    BuildRanStub,  ///< The next whole build compiles that source.
    MissedSources,
    RebuildFailed,
    FailedWithStubs,
  };
  Flaw flaw = Flaw::None;
  Units missed; ///< They were stubbed, and are needed.

  /// The compilations and links that went well, without the build system's own trials.
  std::vector<JournalEntry> entries;
  /// What was linked or started, and was not compiled from C or C++ by the wrapper.
  Strings untested;

  [[nodiscard]] fs::path tree() const { return buildDir.path() / "tree"; }
  [[nodiscard]] fs::path calls() const { return buildDir.path() / "calls"; }
  [[nodiscard]] BuildDir &directory() { return buildDir; }

private:
  ProjectBuild(Session &session, const Kernel &kernel, const BuildConfig &config, Tracing tracing,
               Leftovers leftovers);

  static const fs::path &firstCopyOf(Session &session, const Project &project);
  static const Leftovers &leftoversOf(Session &session, const Kernel &kernel, const BuildConfig &config);
  void setLeftoversAside() const;

  [[nodiscard]] std::vector<Source> runtimeSources() const;
  [[nodiscard]] bool watchesData() const;
  [[nodiscard]] Args confined(const Args &command) const;
  [[nodiscard]] Args inCopy(const Args &command) const;
  [[nodiscard]] Args probeFlags() const;
  [[nodiscard]] WrapperOrders orders() const;
  [[nodiscard]] Args environment() const;
  [[nodiscard]] Args environmentOfRun() const;
  [[nodiscard]] Args commandOfRun() const;
  [[nodiscard]] Args preloadingCommand() const;
  [[nodiscard]] TestSelection selection() const;
  [[nodiscard]] fs::path pytestReport() const { return buildDir.path() / "pytest.xml"; }
  [[nodiscard]] fs::path runtimeLibrary() const { return buildDir.path() / "libwrongcode-runtime.so"; }
  void provideRuntime(WrapperOrders &given);
  /// Those that the wrapper compiles.
  [[nodiscard]] std::vector<Language> languages() const;
  [[nodiscard]] fs::path wrapperFor(Language language) const;
  void install(const fs::path &name, const std::string &line) const;
  void installTools() const;
  void redirectMakefiles();
  std::optional<StepResult> build(std::span<const Args> commands);
  std::optional<StepResult> configure(std::span<const Args> commands, const WrapperOrders &given);
  [[nodiscard]] size_t countNeighbours() const;
  std::optional<StepResult> buildWhole(const WrapperOrders &given);
  std::optional<StepResult> buildAndRun(const WrapperOrders &given);
  std::optional<StepResult> takeEntries();
  std::optional<StepResult> take(std::vector<JournalEntry> added);
  [[nodiscard]] StepResult resultOf(const JournalEntry &entry);
  [[nodiscard]] StepResult failureSaying(const std::string &message);
  [[nodiscard]] std::string reportsOfChecks() const;
  [[nodiscard]] std::shared_ptr<const Strings> usersFilesRead(const std::vector<fs::path> &openedData) const;
  void review(BuildRecord record, const std::vector<fs::path> &newFiles, const Outcome &outcome,
              const SuiteResults &suite);
  void reviewTestsThatOnlyPrint(const CoverageReview &found, const std::vector<fs::path> &newFiles,
                                const Outcome &outcome, const std::vector<DriversTest> &ofDrivers);
  void reviewNewFiles(const BuildRecord &record, const std::vector<fs::path> &newFiles,
                      const Outcome &outcome);
  void reviewOwnFlags(const std::vector<const JournalEntry *> &used);
  void reviewOtherCompilers(const fs::path &untouched);

  // build_shortcuts.cpp
  [[nodiscard]] Args matrixFlagsAmong(const Args &flags) const;
  [[nodiscard]] Digest keyOfRecording() const;
  [[nodiscard]] std::string testThatRuns() const;
  [[nodiscard]] bool isOnlyForRecording() const;
  void chooseShortcuts();
  void planRebuild(const Recording &recorded);
  [[nodiscard]] Units markedStubs() const;
  void saveRecording(const TreeChanges &changes, const WrapperOrders &given, bool stayedInTree);
  std::optional<StepResult> buildFromRecording(const WrapperOrders &given);
  void noteFilesUsed(std::vector<fs::path> files);
  void findMissedSources();
  void reviewShortcuts(bool hasFailed);

  Session &session;
  const Kernel &kernel;
  const Project &project;
  const BuildConfig &config;
  Tracing tracing;
  Leftovers leftovers;
  BuildDir buildDir;
  ProjectHistory &history;
  Units runByBuild = history.runByBuild();
  Units stubbed;
  bool isRecording = false;
  const Recording *recording = nullptr;
  std::optional<std::set<fs::path>> toUpdate; ///< Set if it is built from the recording.
  std::optional<Rebuild> rebuild;
  std::optional<JournalEntry> failed;
  Strings makeOverrides;
  size_t filesRun = 0;
};

/// Builds and runs it, unless this invocation has done the same before.
Trial tryProject(Session &session, const Kernel &kernel, const BuildConfig &config);

/// What a trial leaves open of its coverage. It costs one more build and run for each kernel and target.
const Coverage &tracedCoverage(Session &session, const Kernel &kernel, const BuildConfig &config);

/// The command for a shell that does the same.
std::string replayLine(const Kernel &kernel, const BuildConfig &config);

} // namespace wrongcode
