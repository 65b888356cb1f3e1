#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// The folder of one run: the program and copies of its inputs before, its outputs after.
class RunFolder {
public:
  /// `parent` is removed by its owner, and this folder with it.
  RunFolder(const fs::path &parent, const fs::path &program, const RunStep &step, const fs::path &cacheRoot);

  [[nodiscard]] const fs::path &path() const { return folder; }
  [[nodiscard]] Outcome collect(ProcessResult process, uint64_t outputLimit, Spool &spool) const;

private:
  fs::path folder;
  Words knownNames;
  const RunStep &step;
};

} // namespace wrongcode
