#include "toolchain/mpi.h"

#include "support/pattern.h"
#include "support/process.h"
#include "support/shell.h"

#include <fmt/format.h>
#include <map>

namespace wrongcode {
namespace {

/// How to have what each rank prints written to a file below $ranks.
struct Redirection {
  std::string_view options;
  std::string_view inEachRank; ///< A command of $ranks.rank, which starts the rank.
};

/// By the program itself, for each library calls its own "mpirun".
std::optional<Redirection> redirectionOf(const fs::path &program) {
  if (program.filename() == "orterun")
    return {{R"(--output-filename "$ranks:nojobid,nocopy" --mca orte_fork_agent "$ranks.rank")", ""}};
  if (program.filename() == "srun")
    return {{R"(--output="$ranks/%06t.stdout" --error="$ranks/%06t.stderr")", ""}};
  // Open MPI 5, whose --output loses lines.
  if (program.stem() == "mpirun" && fs::exists(program.parent_path() / "ompi_info"))
    return {{R"(--prtemca odls_base_exec_agent "$ranks.rank")",
             R"(to=${0%.rank}/$(printf %06d "$PMIX_RANK"); exec >>"$to.stdout" 2>>"$to.stderr")"}};
  return std::nullopt;
}

const std::map<fs::path, Redirection> &launchersOnPath() {
  static const auto launchers = [] {
    std::map<fs::path, Redirection> known;
    for (const char *name : {"mpirun", "mpiexec", "srun"})
      if (const auto launcher = findProgram(name))
        if (const auto redirection = redirectionOf(fs::canonical(*launcher)))
          known.emplace(*launcher, *redirection);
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
  for (const auto &[launcher, redirection] : launchersOnPath())
    scripts.emplace_back(launcher.filename(),
                         fmt::format(R"sh(ranks=$(mktemp -d {}) || exit
printf '%s\n' '#!/bin/sh' '{}' '"$@" && exit; status=$?; sleep 1; exit $status' >"$ranks.rank" && chmod +x "$ranks.rank"
{} {} "$@" 2>"$ranks/launcher"
status=$?
[ "$(ls "$ranks")" != launcher ] || cat "$ranks/launcher" >&2
find "$ranks" -name '*stdout' -print0 | sort -z | xargs -0r cat
find "$ranks" -name '*stderr' -print0 | sort -z | xargs -0r cat >&2
echo $(find "$ranks" -name '*stdout' -print0 | sort -z | xargs -0r grep -ch '') >>"${{ranks%/*}}/lines"
rm -r "$ranks" "$ranks.rank"
exit $status)sh",
                                     shellQuote((folder / "XXXXXX").string()), redirection.inEachRank,
                                     shellQuote(launcher.string()), redirection.options));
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
