// The scratch folder in which one program runs.
#pragma once

#include "execute/plan.h"

namespace wrongcode {

/// The folder of one run: the program and copies of its inputs before, its outputs after.
class RunFolder {
public:
  /// `place` is made if it is not there, and is its owner's to remove.
  RunFolder(fs::path place, const fs::path &program, const RunStep &step, const fs::path &cacheRoot);

  [[nodiscard]] const fs::path &path() const { return folder; }
  [[nodiscard]] Outcome collect(ProcessResult process, uint64_t outputLimit,
                                const std::function<Text(std::string)> &keep) const;

private:
  fs::path folder;
  Strings knownNames;
  const RunStep &step;
  bool hasProgram; ///< Otherwise the folder is a project's.
};

} // namespace wrongcode
