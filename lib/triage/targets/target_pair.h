// Two targets that disagree.
#pragma once

#include "triage/check_context.h"

namespace wrongcode {

struct TargetPair {
  const CheckContext &own;
  const CheckContext &other;

  [[nodiscard]] TargetPair reversed() const { return {other, own}; }

  /// Whether `outcome` keeps the own target's result up to where the two first differ, and changes it there.
  [[nodiscard]] bool changesThatPlace(const std::shared_ptr<const Outcome> &outcome) const;

  /// Whether it also has the other target's result there.
  [[nodiscard]] bool actsAsOther(const std::shared_ptr<const Outcome> &outcome) const;

  /// Whether the outcomes of a change that was made on both targets agree there.
  [[nodiscard]] bool isSettledBy(const std::shared_ptr<const Outcome> &ofOwn,
                                 const std::shared_ptr<const Outcome> &ofOther) const;
};

/// The witness of something that each target settles in its own way, if that causes the first difference.
std::optional<Evidence> findTargetChoice(const TargetPair &pair);

} // namespace wrongcode
