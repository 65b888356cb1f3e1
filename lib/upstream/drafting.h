// Takes a divergence to a draft in a folder.
#pragma once

#include "upstream/draft.h"

namespace wrongcode {

struct DraftJob {
  fs::path folder;
  std::string finding; ///< With `sourceHash`, it tells whose earlier work the folder holds.
  Digest sourceHash;
  Deadline deadline{}; ///< Of the reduction.
  fs::path reduced{};  ///< A reduced program that the user already has.
  std::vector<const Toolchain *> moreVersions{};
  std::string origin{}; ///< What generated the program, if anything did.
  std::function<void(std::string_view activity, std::string_view state)> progress;
};

struct Drafted {
  UpstreamDraft draft;
  bool isReduced = false; ///< False if the time ran out first.
  std::optional<KnownAs> knownAs{};
};

/// Makes way for another draft. What the user has edited or added stays.
void clearDraftFolder(const fs::path &folder);

/// Reduces, bisects, and writes the draft into the folder, carrying on from what an earlier call left there.
/// Throws if the divergence turns out to be nothing for a compiler's tracker.
Drafted draftIntoFolder(Session &session, const Divergence &original, const DraftJob &job);

} // namespace wrongcode
