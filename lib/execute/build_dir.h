#pragma once

#include "execute/executor.h"

namespace wrongcode {

/// An empty folder for commands that build on one another's files, and so cannot be cached steps.
/// There are as many as jobs, and their paths recur from one invocation to the next, for builds write them
/// into what they compile.
class BuildDir {
public:
  /// Waits for one to come free.
  explicit BuildDir(Executor &executor);
  BuildDir(const BuildDir &) = delete;
  BuildDir &operator=(const BuildDir &) = delete;
  ~BuildDir();

  [[nodiscard]] const fs::path &path() const { return folder; }

  /// Takes out of paths the number of any `BuildDir`, with the name of a folder that a build made in its TMPDIR.
  static std::string withoutTemporaryFolders(const std::string &paths);

  /// For a `Store` of a child process's own.
  [[nodiscard]] fs::path cacheFolder() const { return executor.store.folder().parent_path(); }

  /// Runs a command that may take as long as many build steps.
  ProcessResult build(const Args &command, const Args &environment, const fs::path &in);
  Outcome run(const RunStep &step, const fs::path &in);

  Text keep(std::string text) { return executor.spool.put(std::move(text)); }

  /// A step's output, from the cache. False if that has lost it.
  bool fetch(const Digest &output, const fs::path &to) { return executor.store.fetchFile(output, to); }
  std::optional<std::string> read(const Digest &output);
  /// The cache gets a copy of the file. Gives its digest.
  Digest put(const fs::path &file) { return executor.store.putBytes(readFile(file, "file", 4 * GiB)); }

private:
  Executor &executor;
  std::unique_lock<Permits> permit;
  FileDescriptor lock;
  fs::path folder;
};

} // namespace wrongcode
