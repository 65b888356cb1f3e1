#include "support/open_watcher.h"

#include "support/error.h"

#include <set>
#include <sys/inotify.h>
#include <unistd.h>

namespace wrongcode {

OpenWatcher::OpenWatcher(const std::vector<fs::path> &files)
    : events(files.empty() ? -1 : inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  for (const fs::path &file : files)
    if (const int watch = inotify_add_watch(events.get(), file.c_str(), IN_OPEN | IN_ONESHOT); watch >= 0)
      watches[file] = watch;
    else if (!events || errno == ENOSPC || errno == ENOMEM)
      throw Error("cannot watch which of a project's files are used; lower -j, or raise "
                  "fs.inotify.max_user_instances and fs.inotify.max_user_watches");
}

std::vector<fs::path> OpenWatcher::opened(std::vector<fs::path> files) const {
  constexpr int overflowed = -1;
  std::set<int> fired;
  // An event of a watched file carries no name, and so has this size.
  for (inotify_event event{}; read(events.get(), &event, sizeof event) > 0;)
    fired.insert(event.wd);
  std::erase_if(files, [&](const fs::path &file) {
    const auto watch = watches.find(file);
    return watch == watches.end() || !(fired.contains(watch->second) || fired.contains(overflowed));
  });
  return files;
}

} // namespace wrongcode
