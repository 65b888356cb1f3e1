#pragma once

#include "kernel/reload.h"
#include "model/report.h"

namespace wrongcode {

/// Throws if the file is not a report that this release can read.
std::vector<SavedFinding> readFindings(const fs::path &report);

/// The one whose id starts so; with no id, the first. Throws if there is none.
SavedFinding chooseFinding(const std::vector<SavedFinding> &findings, const std::string &id,
                           const fs::path &report);

inline bool isReportName(const fs::path &path) {
  return lowerCase(path.extension().string()) == ".json" && !isManifest(path);
}

} // namespace wrongcode
