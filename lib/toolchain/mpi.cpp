#include "toolchain/mpi.h"

#include "support/pattern.h"
#include "support/process.h"
#include "support/shell.h"

#include <fmt/format.h>
#include <map>

namespace wrongcode {
namespace {

/// Each with the options that have it write what each rank prints to a file below $ranks.
const std::map<fs::path, std::string_view> &launchersOnPath() {
  // By the name of the program itself, for each library calls its own "mpirun".
  static const std::map<std::string, std::string_view> options = {
      {"orterun", R"(--output-filename "$ranks:nojobid,nocopy" --mca orte_fork_agent "$ranks.rank")"},
      {"srun", R"(--output="$ranks/%06t.stdout" --error="$ranks/%06t.stderr")"}};
  static const auto launchers = [] {
    std::map<fs::path, std::string_view> known;
    for (const char *name : {"mpirun", "mpiexec", "srun"})
      if (const auto launcher = findProgram(name))
        if (const auto found = options.find(fs::canonical(*launcher).filename()); found != options.end())
          known.emplace(*launcher, found->second);
    return known;
  }();
  return launchers;
}

} // namespace

bool isMpiWrapper(const std::string &compiler) {
  static const Pattern name(R"(\Ampi(cc|CC|cxx|c\+\+|fort|f77|f90)(\.\w+)?\z)");
  return name.occursIn(fs::path(compiler).filename());
}

Args withoutMpiWrapper(const Args &command) {
  const auto wrapper = !command.empty() && isMpiWrapper(command[0]) ? findProgram(command[0]) : std::nullopt;
  if (!wrapper)
    return command;
  const ProcessResult shown =
      runProcess({{*wrapper, "-show"}, {}, fs::current_path()}, {Seconds(30), 1024 * MiB, MiB});
  const Args behind = shown.ending.succeeded() ? splitWords(shown.out) : Args();
  return behind.empty() ? command : behind + Args(command.begin() + 1, command.end());
}

bool isLauncherOnPath(const fs::path &program) { return launchersOnPath().contains(program); }

std::vector<std::pair<std::string, std::string>> launchersInRankOrder(const fs::path &folder) {
  // Open MPI kills all ranks as soon as one fails, so that one waits a second for the others to finish printing.
  // What the launcher says names the job, which differs from run to run. It only matters if no rank started.
  std::vector<std::pair<std::string, std::string>> scripts;
  scripts.reserve(launchersOnPath().size());
  for (const auto &[launcher, options] : launchersOnPath())
    scripts.emplace_back(launcher.filename(), fmt::format(R"sh(ranks=$(mktemp -d {}) || exit
printf '%s\n' '#!/bin/sh' '"$@" && exit; status=$?; sleep 1; exit $status' >"$ranks.rank" && chmod +x "$ranks.rank"
{} {} "$@" 2>"$ranks/launcher"
status=$?
[ "$(ls "$ranks")" != launcher ] || cat "$ranks/launcher" >&2
find "$ranks" -name '*stdout' -print0 | sort -z | xargs -0r cat
find "$ranks" -name '*stderr' -print0 | sort -z | xargs -0r cat >&2
echo $(find "$ranks" -name '*stdout' -print0 | sort -z | xargs -0r grep -ch '') >>"${{ranks%/*}}/lines"
rm -r "$ranks" "$ranks.rank"
exit $status)sh",
                                                          shellQuote((folder / "XXXXXX").string()),
                                                          shellQuote(launcher.string()), options));
  return scripts;
}

Strings takeLinesOfRanks(const fs::path &folder) {
  const std::string text = tryReadFile(folder / "lines").value_or("");
  Strings jobs;
  for (const std::string_view line : split(text, '\n'))
    if (!line.empty())
      jobs.emplace_back(line);
  std::ranges::sort(jobs); // tests may run side by side
  fs::remove(folder / "lines");
  return jobs;
}

} // namespace wrongcode
