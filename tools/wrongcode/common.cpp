// What several subcommands do.
#include "commands.h"
#include "outputs.h"
#include "report/terminal/progress_bar.h"
#include "support/error.h"
#include "support/log.h"

#include <unistd.h>

namespace wrongcode {
namespace {

/// Nothing where the user has no place for one, as in a container without a home folder.
std::optional<fs::path> usualCacheFolder() {
  if (std::string folder = environmentValue("WRONGCODE_CACHE_DIR"); !folder.empty())
    return folder;
  if (const fs::path base = environmentValue("XDG_CACHE_HOME"); base.is_absolute())
    return base / "wrongcode";
  if (const fs::path home = environmentValue("HOME"); access(home.c_str(), W_OK) == 0)
    return home / ".cache/wrongcode";
  return std::nullopt;
}

} // namespace

ExecutorSettings prepare(const CommonOptions &options) {
  setVerbose(options.verbose);
  checkOutputs();
  removeAbandonedTemporaryFolders();
  ExecutorSettings settings = options.executor;
  if (!options.noCache)
    settings.cacheFolder = options.cacheFolder.empty() ? usualCacheFolder() : options.cacheFolder;
  return settings;
}

Console consoleFor(const CommonOptions &options) { return Console(options.json == "-" ? stderr : stdout); }

void writeOutput(const std::string &file, std::string_view document) {
  if (file == "-")
    std::fwrite(document.data(), 1, document.size(), stdout); // main checks the stream
  else
    replaceFile(file, document);
}

MatrixResults runWithProgress(Session &session, const Matrix &matrix, const CommonOptions &options) {
  protectMatrix(matrix);
  ProgressBar bar("Building and running", !options.quiet && !options.verbose);
  MatrixResults results =
      runMatrix(session, matrix, [&](size_t done, size_t total) { bar.update(done, total); });
  const Executor::Counts &counts = session.executor.counts();
  logDetail(fmt::format("{} steps run, {} taken from the cache, {} programs run", counts.stepsRun.load(),
                        counts.stepsCached.load(), counts.runs.load()));
  return results;
}

} // namespace wrongcode
