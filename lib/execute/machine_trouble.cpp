#include "execute/machine_trouble.h"

#include "support/error.h"

#include <array>
#include <csignal>
#include <sys/resource.h>
#include <sys/statvfs.h>

namespace wrongcode {
namespace {

bool isLimited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

bool diedOf(const Ending &ending, int signal) {
  // A shell passes its child's death on as 128 plus the signal.
  return ending == Ending{Ending::Kind::Signaled, signal} ||
         ending == Ending{Ending::Kind::Exited, 128 + signal};
}

void requireNoResourceLimit(const Ending &ending, const fs::path &folder) {
  if (diedOf(ending, SIGXFSZ) && isLimited(RLIMIT_FSIZE))
    throw Error("cannot write in {}: File size limit exceeded (ulimit -f)", folder.string());
  if ((diedOf(ending, SIGXCPU) || diedOf(ending, SIGKILL)) && isLimited(RLIMIT_CPU))
    throw Error("a process passed this machine's limit on CPU time (ulimit -t)");
}

} // namespace

void requireMachineCouldBuild(const Ending &ending, std::string_view messages, const fs::path &folder) {
  constexpr std::array noSpace = {"No space left on device", "Disk quota exceeded",
                                  "File size limit exceeded", "File too large"};
  constexpr std::array killed = {"Killed signal terminated program", "unable to execute command: Killed",
                                 "terminated with signal 9", "CPU time limit exceeded"};
  constexpr std::array refused = {"Cannot allocate memory", "Resource temporarily unavailable",
                                  "Too many open files", "failed to map segment"};
  // Without a limit, such a message means that the compiler asked for an absurd amount, which is its fault.
  constexpr std::array noMemory = {"out of memory", "memory exhausted", "std::bad_alloc",
                                   "Allocation failed"};
  if (ending.succeeded() || ending.hitLimit())
    return;
  const bool memoryIsLimited = inheritedMemoryLimit().has_value();
  for (const std::string_view line : split(messages, '\n')) {
    if (line.starts_with(' ')) // a quoted source line
      continue;
    if (hasAnyText(line, noSpace))
      throw Error("cannot write in {}: {}", folder.string(), abbreviate(line, 300));
    if (hasAnyText(line, killed) || hasAnyText(line, refused) ||
        (memoryIsLimited && hasAnyText(line, noMemory)))
      throw Error("this machine lacks the memory or other resources for a build; lower -j, or raise its "
                  "limits (ulimit -a): {}",
                  abbreviate(line, 300));
  }
  requireNoResourceLimit(ending, folder);
  if (diedOf(ending, SIGKILL))
    throw Error("a build was killed from outside, as Linux does when memory runs out; lower -j");
}

void requireMachineCouldRun(const ProcessResult &run, const fs::path &folder, uint64_t killsBefore) {
  constexpr uint64_t leastFree = MiB / 4;
  const Ending &ending = run.ending;
  requireNoResourceLimit(ending, folder);
  // A program need not notice that its writes fail.
  if (struct statvfs disk{};
      statvfs(folder.c_str(), &disk) == 0 && disk.f_blocks > 0 &&
      (disk.f_bavail * disk.f_frsize < leastFree || (disk.f_files > 0 && disk.f_favail == 0)))
    throw Error("cannot write in {}: No space left on device", folder.string());
  // The count is the whole machine's, so the run must show a kill too. A test runner only tells of it.
  if (!ending.succeeded() && outOfMemoryKills() > killsBefore &&
      (diedOf(ending, SIGKILL) || hasText(lowerCase(run.out + run.err), "kill")))
    throw Error("this machine ran out of memory during a run; lower -j or --max-memory");
}

std::optional<uint64_t> inheritedMemoryLimit() {
  rlimit space{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t least = std::min(space.rlim_cur, data.rlim_cur);
  return least == RLIM_INFINITY ? std::nullopt : std::optional<uint64_t>(least);
}

uint64_t outOfMemoryKills() {
  constexpr std::string_view label = "\noom_kill ";
  const std::string counters = tryReadFile("/proc/vmstat").value_or("");
  const size_t at = counters.find(label);
  return at == std::string::npos
             ? 0
             : parseNumber<uint64_t>(firstLine(counters.substr(at + label.size()))).value_or(0);
}

} // namespace wrongcode
