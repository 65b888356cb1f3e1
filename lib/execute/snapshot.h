// Notices files that change during a run.
#pragma once

#include "execute/plan.h"
#include "support/once_map.h"

#include <unordered_set>

namespace wrongcode {

/// The files that steps read, as this invocation first saw them. Holding every step to one view keeps a
/// reference and its cell from being built from two versions of a file that is being edited.
class Snapshot {
public:
  /// The time by the clock that stamps files.
  static int64_t now();

  /// The inode's time, which no tool can set back as it can the time of modification.
  static int64_t changeTimeOf(const std::string &path);

  /// Empty for a file that is missing.
  const Digest &digest(const std::string &path);

  enum class State : uint8_t {
    Same,
    Touched, ///< Written since `since`, so a step that started then may have read something else.
    Changed,
  };
  State check(const std::string &path, int64_t since);

  /// Changes when one of `names` appears in, or vanishes from, one of `folders`.
  Digest searchDigest(const Strings &folders, const Strings &names);

private:
  struct Seen {
    Digest digest;
    int64_t changeTime;
  };
  const Seen &seen(const std::string &path);
  const std::unordered_set<std::string> &listing(const std::string &folder);

  OnceMap<Seen> files;
  OnceMap<std::unordered_set<std::string>> listings;
};

} // namespace wrongcode
