// Takes a finding that has its verdict to a patch, a draft and a page.
#pragma once

#include "compare/divergence.h"
#include "model/report.h"

namespace wrongcode {

struct ExplainJob {
  fs::path folder;   ///< The finding's own.
  Digest key;        ///< Tells whose earlier work the folder holds.
  Deadline deadline; ///< For all of it.
  std::function<void(std::string_view activity, std::string_view state)> progress;
  /// Called when the explanation has gained something.
  std::function<void(std::string_view label, const std::string &answer)> announce;
};

/// Fills in the finding's explanation, and skips what that already has. `whole` is of its example cell.
/// Throws Interrupted, with all that was done by then in the explanation.
void explainFinding(Session &session, const Report &report, Finding &finding, const Divergence &whole,
                    const ExplainJob &job);

} // namespace wrongcode
