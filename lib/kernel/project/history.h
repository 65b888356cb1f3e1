// What the builds of one project in this invocation leave for its later ones.
#pragma once

#include "kernel/project/recording.h"
#include "kernel/project/stubs.h"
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

  /// The sources whose code the build itself runs, as a generator's. A whole build has no stubs for them.
  Units runByBuild() {
    const std::scoped_lock lock(mutex);
    return ofBuild;
  }

  void noteRunByBuild(const Units &missed, const Units &stubbed, const StubPlans &plans) {
    const std::scoped_lock lock(mutex);
    std::ranges::set_difference(stubbed, searchOfBuild.next(stubbed, missed, plans, Seconds::max()),
                                std::inserter(ofBuild, ofBuild.end()));
  }

private:
  std::mutex mutex;
  Units ofBuild;
  StubSearch searchOfBuild;
  std::map<std::string, std::set<fs::path>> used;
};

} // namespace wrongcode
