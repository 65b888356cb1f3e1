// What the builds of one project in this invocation leave for its later ones.
#pragma once

#include "kernel/project/recording.h"
#include "support/once_map.h"

namespace wrongcode {

struct ProjectHistory {
  /// One for each build folder and configuration; empty where the build cannot be repeated from it.
  OnceMap<std::optional<Recording>> recordings;
  /// What a recorded call gave under some orders. Its files are in the cache.
  OnceMap<Recording::Call> calls;
  OnceMap<Digest> archives;          ///< By the digests of their members. They are in the cache too.
  OnceMap<Strings> undefinedSymbols; ///< By an object's digest.

  /// The files of the build that have been seen to go into a test's run, by their names in the tree.
  std::set<fs::path> filesUsed(const std::string &test, const std::vector<fs::path> &more = {}) {
    const std::scoped_lock lock(mutex);
    used[test].insert(more.begin(), more.end());
    return used[test];
  }

private:
  std::mutex mutex;
  std::map<std::string, std::set<fs::path>> used;
};

} // namespace wrongcode
