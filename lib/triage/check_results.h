// Runs the checks on one program.
#pragma once

#include "triage/checks/checks.h"

namespace wrongcode {

/// What the checks say of a program, whatever cell diverges.
struct CheckResults {
  Monitored monitored;
  std::vector<Evidence> evidence; ///< Of every check, the monitor's too.
  bool isCutShort = false;        ///< Some checks were left out.

  /// Witnesses of undefined behaviour, the most telling first.
  [[nodiscard]] std::vector<const Evidence *> faults() const;
  [[nodiscard]] const Evidence *find(CheckId check, Evidence::Result result) const;
};

/// Cheap checks come first. Unless `thorough`, the rest are left out once one has found a fault.
CheckResults runChecks(const CheckContext &program, bool thorough);

/// Of the open questions of one check and kind, keeps the first that is tied to the divergence, or else the first.
void dropRepeatedQuestions(std::vector<Evidence> &evidence);

} // namespace wrongcode
