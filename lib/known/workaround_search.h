// One list of flags that avoids several bugs.
#pragma once

#include "model/known_bugs.h"
#include "search/delta.h"

namespace wrongcode {

struct WorkaroundProblem {
  /// For each program, the flags that are known to avoid its bug. Empty if there are none.
  std::vector<Args> ownFlags{};
  /// To try where those do not.
  Args broaderFlags{};
  /// Those of these programs that are not right when the flags are added.
  std::function<Subset(const Subset &programs, const Args &flags)> failing{};
};

struct CombinedWorkaround {
  Args flags;
  Subset remaining; ///< From a run of all programs with the flags, for one flag can expose another bug.
};

CombinedWorkaround combineWorkarounds(const WorkaroundProblem &problem);

} // namespace wrongcode
