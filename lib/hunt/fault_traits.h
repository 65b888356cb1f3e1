// What tells one fault of a hunt from another.
#pragma once

#include "bisect/bisection.h"

namespace wrongcode {

/// Hits that agree in these are taken to have one cause.
struct FaultTraits {
  std::string pass{};
  std::string knownBug{}; ///< The name of its entry in the catalogue.
  Args workaroundFlags{};
  std::string firstWrong{}; ///< The major version, if an older one is right.
  std::string firstFixed{}; ///< The major version from which all that were tried are right.

  /// Without a pass, or without a release that is right, only the shape can keep bugs apart.
  [[nodiscard]] Strings partsOfName(const std::string &shape) const;
};

FaultTraits traitsOf(const Bisection &found);

} // namespace wrongcode
