#include "commands.h"
#include "report/progress_bar.h"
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

std::vector<fs::path> filesRead(const Options &options, const std::vector<Kernel> &kernels) {
  std::vector<fs::path> files(options.kernels.begin(), options.kernels.end());
  files.emplace_back(options.matrix.config);
  for (const Kernel &kernel : kernels) {
    files.push_back(kernel.path);
    files.push_back(kernel.options.standardInput.value_or(""));
    for (const Source &source : kernel.sources)
      files.push_back(source.path);
    for (const KernelInput &input : kernel.options.inputs)
      files.push_back(input.path);
  }
  return files;
}

} // namespace

ExecutorSettings prepare(const CommonOptions &options) {
  setVerbose(options.verbose);
  if (!options.json.empty() && options.json != "-")
    requireReplaceable(options.json);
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

void requireNotOverwritten(const Options &options, const std::vector<Kernel> &kernels,
                           std::vector<NamedOutput> outputs) {
  const std::string &json = options.common.json;
  std::error_code ignored;
  const std::string extension = fs::path(json).extension();
  if ((languageOf(json) || contains(Words{".h", ".hh", ".hpp", ".inc", ".a", ".o", ".so"}, extension)) &&
      fs::exists(json, ignored))
    throw Error("--json {} would overwrite a source, a header or a library", json);
  if (json != "-")
    outputs.push_back({"--json", json});
  for (const fs::path &file : filesRead(options, kernels))
    for (const auto &[option, path] : outputs)
      if (fs::is_regular_file(file, ignored) && fs::equivalent(path, file, ignored))
        throw Error("{} {} would overwrite a file that this run reads", option, path.string());
}

MatrixResults runWithProgress(Workbench &bench, const Matrix &matrix, const CommonOptions &options) {
  ProgressBar bar("Building and running", !options.quiet && !options.verbose);
  MatrixResults results =
      runMatrix(bench, matrix, [&](size_t done, size_t total) { bar.update(done, total); });
  const Executor::Counts &counts = bench.executor.counts();
  logDetail(fmt::format("{} steps run, {} taken from the cache, {} programs run", counts.stepsRun.load(),
                        counts.stepsCached.load(), counts.runs.load()));
  return results;
}

} // namespace wrongcode
