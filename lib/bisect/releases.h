// Which releases of a compiler have a fault. Fixes are backported, so each series has its own history.
#pragma once

#include "search/answer.h"
#include "support/strings.h"

namespace wrongcode {

struct TestedRelease {
  std::string version;
  Answer answer;
};

struct ReleaseHistory {
  struct Series {
    std::string major;
    std::string firstBad{}; ///< The oldest that was seen to be wrong. Empty for none, as is the next.
    std::string
        firstFixed{}; ///< The oldest right one after the last wrong one, of this series or the one before.
  };

  std::vector<Series> series; ///< Those with a release that was tested, oldest first.
  Strings untried;            ///< Known releases that could make those answers earlier.
  std::string newest;         ///< Of all that are known or were tested.
  Answer ofNewest = Answer::CannotTell;

  [[nodiscard]] bool isFixed() const { return ofNewest == Answer::Good; }
};

/// `known` is oldest first.
ReleaseHistory historyOf(const std::vector<TestedRelease> &tested, const Strings &known);

} // namespace wrongcode
