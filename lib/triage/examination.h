#pragma once

#include "triage/checks.h"

namespace wrongcode {

/// What the checks say of a program, whatever cell diverges.
struct Examination {
  Monitored monitored;
  std::vector<Evidence> evidence; ///< Of every check, the monitor's too.

  /// Witnesses of undefined behaviour, the most telling first.
  [[nodiscard]] std::vector<const Evidence *> faults() const;
  [[nodiscard]] const Evidence *find(std::string_view check, Evidence::Result result) const;
};

/// Cheap checks come first. Unless `thorough`, the rest are left out once one has found a fault.
Examination examine(const Subject &subject, bool thorough);

} // namespace wrongcode
