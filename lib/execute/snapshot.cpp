#include "execute/snapshot.h"

#include <map>
#include <sys/stat.h>

namespace wrongcode {
namespace {

int64_t nanoseconds(const timespec &time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

} // namespace

int64_t Snapshot::changeTimeOf(const std::string &path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? nanoseconds(status.st_ctim) : 0;
}

int64_t Snapshot::now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return nanoseconds(time);
}

const Snapshot::Seen &Snapshot::seen(const std::string &path) {
  return files.get(path, [&] {
    const int64_t changeTime = changeTimeOf(path);
    return Seen{digestOfFile(path).value_or(""), changeTime};
  });
}

const Digest &Snapshot::digest(const std::string &path) { return seen(path).digest; }

Snapshot::State Snapshot::check(const std::string &path, int64_t since) {
  const Seen &first = seen(path);
  const int64_t changeTime = changeTimeOf(path);
  const bool recent = changeTime >= since;
  if ((recent || changeTime != first.changeTime) && digestOfFile(path).value_or("") != first.digest)
    return State::Changed;
  return recent ? State::Touched : State::Same;
}

const std::unordered_set<std::string> &Snapshot::listing(const std::string &folder) {
  return listings.get(folder, [&] {
    std::unordered_set<std::string> names;
    std::error_code ignored;
    for (const auto &entry : fs::directory_iterator(folder, ignored))
      names.insert(entry.path().filename());
    return names;
  });
}

Digest Snapshot::searchDigest(const Strings &folders, const Strings &names) {
  std::map<std::string, Strings> namesBySubfolder;
  for (const std::string &name : names) {
    const size_t start = name.rfind('/') + 1;
    namesBySubfolder[name.substr(0, start)].push_back(name.substr(start));
  }
  Hasher present;
  for (const std::string &folder : folders) {
    const auto &top = listing(folder + "/");
    for (const auto &[subfolder, leaves] : namesBySubfolder) {
      const std::string first = subfolder.substr(0, subfolder.find('/'));
      if (!first.empty() && first != "." && first != ".." && !top.contains(first))
        continue;
      const auto &there = listing(subfolder.starts_with('/') ? subfolder : (folder + "/").append(subfolder));
      for (const std::string &leaf : leaves)
        if (there.contains(leaf))
          present.add(folder).add(subfolder).add(leaf);
    }
  }
  return present.digest();
}

} // namespace wrongcode
