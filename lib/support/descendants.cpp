#include "support/descendants.h"

#include "support/process.h"

#include <csignal>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wrongcode {
namespace {

/// Every process of this machine, by its parent.
class Census {
public:
  struct Entry {
    int pid;
    uint64_t residentBytes;
  };

  static Census take() {
    // Counted from the field after the command's name, which may hold any character.
    constexpr size_t parentField = 1;
    constexpr size_t residentField = 21;
    const auto pageSize = static_cast<uint64_t>(getpagesize());
    Census census;
    std::error_code ignored;
    for (const auto &entry : fs::directory_iterator("/proc", ignored)) {
      const auto pid = parseNumber<int>(entry.path().filename().string());
      const auto stat = pid ? tryReadFile(entry.path() / "stat") : std::nullopt;
      if (!pid || !stat || !hasText(*stat, ") "))
        continue;
      const auto fields = split(std::string_view(*stat).substr(stat->rfind(") ") + 2), ' ');
      if (fields.size() > residentField)
        census.children[parseNumber<int>(fields[parentField]).value_or(0)].push_back(
            {*pid, parseNumber<uint64_t>(fields[residentField]).value_or(0) * pageSize});
    }
    return census;
  }

  [[nodiscard]] std::vector<Entry> childrenOf(int pid) const {
    const auto found = children.find(pid);
    return found == children.end() ? std::vector<Entry>() : found->second;
  }

  [[nodiscard]] uint64_t treeBytes(const Entry &root) const {
    uint64_t bytes = root.residentBytes;
    for (const Entry &child : childrenOf(root.pid))
      bytes += treeBytes(child);
    return bytes;
  }

private:
  std::map<int, std::vector<Entry>> children;
};

struct Household {
  Household() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

  /// Shared while a child is between being started and being listed; whole while strays are picked.
  std::shared_mutex starting;
  std::mutex mutex;
  std::set<int> started;

  std::mutex censusMutex;
  Census census;
  std::chrono::steady_clock::time_point nextCensus;
};

Household &household() {
  static Household instance;
  return instance;
}

/// Returns whether there were any; their own children become strays in turn.
bool killStraysIn(const Census &census) {
  Household &home = household();
  std::vector<Census::Entry> strays = census.childrenOf(getpid());
  const auto dropStarted = [&] {
    const std::scoped_lock lock(home.mutex);
    std::erase_if(strays, [&](const Census::Entry &child) { return home.started.contains(child.pid); });
  };
  dropStarted();
  if (strays.empty())
    return false;
  const std::scoped_lock noneStarting(home.starting);
  dropStarted();
  for (const Census::Entry &stray : strays)
    if (waitpid(stray.pid, nullptr, WNOHANG) == 0 && kill(stray.pid, SIGKILL) == 0) // only if still our child
      waitpid(stray.pid, nullptr, 0);
  return !strays.empty();
}

} // namespace

Child::Child(const std::function<int()> &start) {
  Household &home = household();
  const std::shared_lock startingOne(home.starting);
  id = start();
  const std::scoped_lock lock(home.mutex);
  if (id > 0)
    home.started.insert(id);
}

uint64_t Child::residentBytes() const {
  Household &home = household();
  const std::scoped_lock lock(home.censusMutex);
  if (const auto start = std::chrono::steady_clock::now(); start >= home.nextCensus) {
    home.census = Census::take();
    // On a machine with very many processes, count less often rather than spend a core on it.
    const Seconds pause = std::max<Seconds>(CensusInterval, 100 * (std::chrono::steady_clock::now() - start));
    home.nextCensus =
        start + std::chrono::duration_cast<std::chrono::nanoseconds>(std::min(pause, Seconds(0.5)));
    killStraysIn(home.census);
  }
  for (const Census::Entry &child : home.census.childrenOf(getpid()))
    if (child.pid == id)
      return home.census.treeBytes(child);
  return 0;
}

int Child::killAndReap() {
  int status = 0;
  if (id < 0)
    return status;
  kill(-id, SIGKILL);
  kill(id, SIGKILL); // in case it has moved to another group
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  // The rest of the group must be gone before its folder is read or removed.
  while (waitpid(-id, nullptr, 0) > 0 || errno == EINTR) {
  }
  const std::scoped_lock lock(household().mutex);
  household().started.erase(std::exchange(id, -1));
  return status;
}

void killStrays() {
  siginfo_t info{};
  constexpr int generations = 100;
  for (int i = 0; i < generations; ++i)
    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || !killStraysIn(Census::take()))
      return;
}

} // namespace wrongcode
