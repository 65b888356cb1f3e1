// Puts the files of a bug report together.
#pragma once

#include "upstream/bug_report_data.h"

namespace wrongcode {

/// Who runs wrongcode, and where: what a draft must not give away.
struct Privacy {
  std::string home;
  std::string user;
  fs::path folder; ///< That holds the sources.

  /// A shell reads the result as it would have read the text.
  [[nodiscard]] std::string scrubbed(std::string text) const;
};

struct UpstreamDraft {
  std::string title;
  std::string tracker;
  std::vector<TextFile> files; ///< The report first.
  Strings warnings;            ///< For whoever files it.
};

UpstreamDraft draftForUpstream(const BugReportData &data, const Privacy &privacy, Seconds patience);

} // namespace wrongcode
