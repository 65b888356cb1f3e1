#include "execute/build_dir.h"

#include "execute/machine_trouble.h"
#include "support/error.h"
#include "support/pattern.h"
#include "support/shell.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wrongcode {

namespace {

/// Builds put this path on the PATH and into commands unquoted, so it must be a plain word without a colon.
fs::path folderForBuildDirs(const fs::path &cache) {
  const auto isPlain = [](const std::string &path) {
    return shellQuote(path) == path && path.find_first_of(":,=%@") == std::string::npos;
  };
  if (fs::path usual = fs::canonical(cache) / "places"; isPlain(usual)) {
    makeFolders(usual);
    return usual;
  }
  const fs::path temporary = fs::canonical(fs::temp_directory_path());
  fs::path other = (isPlain(temporary) ? temporary : "/tmp") / fmt::format("wrongcode.{}.places", geteuid());
  struct stat status{};
  mkdir(other.c_str(), S_IRWXU);
  if (lstat(other.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
    throw Error("cannot build a project in {}, nor in {}; name a --cache-dir without spaces or punctuation",
                cache.string(), other.string());
  return other;
}

} // namespace

BuildDir::BuildDir(Executor &executor) : executor(executor), permit(executor.buildDirs) {
  constexpr int mostAtOnce = 10'000;
  const fs::path all = folderForBuildDirs(executor.store.folder());
  for (int number = 0; !lock; ++number) {
    if (number == mostAtOnce)
      throw Error("cannot lock a folder in {}: {}", all.string(), systemError());
    folder = all / fmt::format("{:04}", number);
    lock = lockFile(folder.string() + ".lock", LOCK_EX | LOCK_NB);
  }
  removeTree(folder); // what a killed run left
  makeFolders(folder / "tmp");
}

BuildDir::~BuildDir() { removeTree(folder); }

std::string BuildDir::withoutTemporaryFolders(const std::string &paths) {
  static const Pattern temporary(R"((?<=places)/\d{4}/tmp/[^/\n]+(?=/))");
  return temporary.removeFrom(paths);
}

ProcessResult BuildDir::build(const Args &command, const Args &environment, const fs::path &in) {
  constexpr double stepsInABuild = 30;
  Limits limits = executor.options.build;
  limits.time *= stepsInABuild;
  ++executor.tally.stepsRun;
  ProcessResult result =
      executor.start({command, executor.buildEnvironment(folder / "tmp") + environment, in}, limits);
  requireMachineCouldBuild(result.ending, result.err + result.out, folder);
  return result;
}

std::optional<std::string> BuildDir::read(const Digest &output) {
  const fs::path file = folder / "tmp" / output;
  auto bytes = fetch(output, file) ? tryReadFile(file) : std::nullopt;
  fs::remove(file);
  return bytes;
}

Outcome BuildDir::run(const RunStep &step, const fs::path &in) {
  for (const std::string &name : step.outputs)
    removeTree(in / name); // or one that was there before would pass for written
  RunStep inBuild = step;
  inBuild.environment = executor.buildEnvironment(folder / "tmp") + step.environment;
  // Each build lies elsewhere, and `__FILE__` shows that.
  const auto withoutOwnPath = [&](std::string text) {
    return replaceAll(replaceAll(std::move(text), in.string(), ScratchMarker), folder.string(),
                      fmt::format("{}/..", ScratchMarker));
  };
  Outcome outcome = executor.runIn(in, {}, inBuild, withoutOwnPath);
  outcome.undeclaredFiles.clear();
  return outcome;
}

} // namespace wrongcode
