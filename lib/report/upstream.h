#pragma once

#include "reduce/dossier.h"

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
  Words warnings;              ///< For whoever files it.
};

UpstreamDraft draftForUpstream(const Dossier &dossier, const Privacy &privacy, Seconds patience);

/// Why a finding with this verdict is nothing for a compiler's tracker; empty if it is.
std::string whyNotDrafted(const std::string &verdict);

} // namespace wrongcode
