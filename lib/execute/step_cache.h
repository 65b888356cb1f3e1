#pragma once

#include "execute/snapshot.h"
#include "execute/store.h"

namespace wrongcode {

/// Results of build steps from earlier invocations, valid while all that the step read is unchanged.
class StepCache {
public:
  StepCache(Store &store, Snapshot &snapshot, Spool &spool)
      : store(store), snapshot(snapshot), spool(spool) {}

  std::optional<StepResult> find(const Digest &key);
  /// Of a step that `find` has found.
  std::optional<Reads> readsOf(const Digest &key);
  void put(const Digest &key, const StepResult &result, const Reads &reads);

private:
  struct PathState {
    Digest digest;
    std::shared_ptr<const Strings> usersFiles;
  };

  /// The state of everything in `reads`, now.
  PathState stateOf(const Reads &reads);
  std::optional<Reads> loadReads(const Digest &key);

  Store &store;
  Snapshot &snapshot;
  Spool &spool;
  /// Many steps read the same headers, so a list of reads is stored and checked once for all of them.
  OnceMap<PathState> states;
};

} // namespace wrongcode
