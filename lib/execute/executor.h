#pragma once

#include "execute/step_cache.h"
#include "support/permits.h"

namespace wrongcode {

struct ExecutorSettings {
  unsigned jobs = 1;
  std::optional<fs::path> cacheFolder{}; ///< Nothing: keep no build beyond this invocation.
  uint64_t cacheSize = 2 * GiB;
  Limits build{Seconds(120), 8 * GiB, 64 * MiB};
  Limits run{};
  Seconds projectRunTime{300};     ///< In place of `run.time`, for a test suite takes longer than a kernel.
  bool watchesProjectData = false; ///< Find out which files a project's commands open, for a shard's record.
  Deadline deadline{};             ///< When it comes, all work ends as it does on Ctrl-C.
};

/// Stands for a scratch folder's path in what a process printed, for that path differs on every run.
constexpr std::string_view ScratchMarker = "$SCRATCH";

/// Turns plans into trials. Every child process starts here, so that caching, limits, cancellation and
/// the bound on parallelism exist once. Safe to call from any number of threads.
class Executor {
public:
  explicit Executor(ExecutorSettings settings);
  Executor(const Executor &) = delete;
  Executor &operator=(const Executor &) = delete;
  ~Executor();

  /// Throws Interrupted on Ctrl-C, and Error when the machine fails (a full disk, say).
  Trial trial(const Plan &plan);

  /// Calls `work(0)` to `work(count - 1)` on enough threads to keep every job busy.
  void forEach(size_t count, const std::function<void(size_t)> &work) const;

  [[nodiscard]] const ExecutorSettings &settings() const { return options; }

  /// For what a caller has to add to a trial.
  Text keep(std::string bytes) { return spool.put(std::move(bytes)); }

  /// Of a file as this invocation first saw it; empty for one that is missing.
  const Digest &digestOfInput(const std::string &path) { return snapshot.digest(path); }

  /// A new folder that lasts as long as this does.
  fs::path lastingFolder();

  struct Counts {
    std::atomic<size_t> stepsRun = 0;
    std::atomic<size_t> stepsCached = 0;
    std::atomic<size_t> runs = 0;
  };
  [[nodiscard]] const Counts &counts() const { return tally; }

private:
  class Attempt;
  friend class BuildDir;

  ProcessResult start(Command command, Limits limits, bool crowded = false);
  /// `tidy` is applied to all that the run prints and writes, before that is kept.
  Outcome runIn(const fs::path &folder, const fs::path &program, const RunStep &step,
                const std::function<std::string(std::string)> &tidy = std::identity());
  ProcessResult startRun(const RunStep &step, const fs::path &folder);

  /// What every build is given, with `scratch` for its temporary files.
  [[nodiscard]] Args buildEnvironment(const fs::path &scratch) const;

  ExecutorSettings options;
  std::unique_ptr<TemporaryFolder> throwawayCache;
  Store store;
  Spool spool;
  Snapshot snapshot;
  StepCache cache;
  OnceMap<StepResult> stepResults;
  OnceMap<std::shared_ptr<const Outcome>> firstRuns;
  OnceMap<std::unique_ptr<std::mutex>> turns;
  Permits jobs{options.jobs};
  Permits crowd{CrowdForEachJob * options.jobs};
  Permits buildDirs{options.jobs};
  std::atomic<size_t> lastingFolders = 0;
  std::string startTime;
  Counts tally;
};

} // namespace wrongcode
