// The folder that `explain` writes, and from which it carries on.
#pragma once

#include "compare/results.h"
#include "model/report.h"
#include "support/output_folder.h"

namespace wrongcode {

class ExplainFolder {
public:
  /// Throws unless it is new, empty, or an earlier one that no other process is using.
  explicit ExplainFolder(const fs::path &path);

  [[nodiscard]] const fs::path &path() const { return folder; }
  [[nodiscard]] fs::path folderOf(const Finding &finding) const { return folder / finding.id; }
  [[nodiscard]] OutputFolder files() const { return OutputFolder(folder); }

  /// What was saved under this key, with the edits of its repairs.
  [[nodiscard]] std::optional<Report> saved(const Digest &key) const;
  void save(const Digest &key, const Report &report) const;

  /// After a new triage: findings that are still there keep what was written for them.
  void carryOver(const std::vector<Finding> &earlier, Report &report) const;

private:
  fs::path folder;
  FileDescriptor lock;
};

/// False if a finished finding has no verdict, for the user may have installed what it lacked.
bool isWorthContinuing(const Report &saved);

/// Forgets those of its files that have gone. Gives whether there is work left on it.
bool reopen(Finding &finding);

/// Equal where the same sources and compilers have gone wrong in the same way, so that a triage still holds.
Digest keyOfResults(const Matrix &matrix, const MatrixResults &results);

} // namespace wrongcode
