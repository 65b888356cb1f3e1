// Builds a project from a recording: compiles what has other orders now, and links only what the test uses.
#pragma once

#include "execute/build_dir.h"
#include "kernel/project/history.h"
#include "support/open_watcher.h"

namespace wrongcode {

/// Those of the recording's files that `used` names, and all that go into them. Nothing if one cannot be made anew,
/// or is among the `varying` ones.
std::optional<std::set<fs::path>> filesToUpdate(const Recording &recording, const std::set<fs::path> &used,
                                                const std::set<std::string> &varying);

/// Lets later rebuilds take what the recorded build itself has compiled.
void keepResultsOf(const Recording &recording, const WrapperOrders &orders, ProjectHistory &history);

class Rebuild {
public:
  /// Runs a command as it would one of the project's, with these variables and in that folder.
  using CommandRunner = std::function<ProcessResult(const Args &, const Args &, const fs::path &)>;

  Rebuild(Executor &executor, BuildDir &buildDir, ProjectHistory &history, const Recording &recording,
          const WrapperOrders &orders, CommandRunner run)
      : executor(executor), buildDir(buildDir), history(history), recording(recording), orders(orders),
        run(std::move(run)) {}

  /// False if it fails. The files that it does not update are filled with zeroes, and watched with the `varying` ones.
  bool go(std::set<fs::path> toUpdate, const std::set<std::string> &varying);

  /// Of every compilation and of the links that were needed, failed or not.
  [[nodiscard]] std::vector<JournalEntry> entries() const;

  /// The names of the files that were opened though they are not up to date. The trial is void unless there are none.
  /// Ask once, after the run.
  std::vector<fs::path> finish();

private:
  void restore() const;
  bool reuse(size_t call);
  bool execute(const std::vector<size_t> &calls);
  std::optional<Digest> digestNow(const Recording::Part &part);
  std::optional<Digest> archiveOf(const std::vector<Recording::Part> &parts);
  bool update(const fs::path &name);
  void setAttributes(const fs::path &name) const;

  Executor &executor;
  BuildDir &buildDir;
  ProjectHistory &history;
  const Recording &recording;
  const WrapperOrders &orders;
  CommandRunner run;
  std::vector<Digest> keys; ///< Of each call under these orders.
  std::map<size_t, Recording::Call> results;
  std::vector<size_t> executed;
  std::vector<fs::path> watched;
  std::optional<OpenWatcher> watcher;
};

} // namespace wrongcode
