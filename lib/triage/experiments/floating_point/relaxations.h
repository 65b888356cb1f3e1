// The freedoms that flags, pragmas and defaults give a compiler to change floating-point results.
#pragma once

#include "triage/experiments/floating_point/sensitivity.h"

namespace wrongcode {

struct Relaxation {
  FaultKind kind{};
  std::string words; ///< What the compiler may do.
  Args disablingFlags;
  Strings uses; ///< The monitor's remarks on what it could work on, the most telling first.
  Disturbances disturbances;
  bool byFlag = true; ///< Only a cell with flags that relax arithmetic has it.

  [[nodiscard]] bool rounds() const { return disturbances.at(0).effect == Disturbance::Rounds; }
};

/// Those that one flag turns off, in the order in which they are tried.
const std::vector<Relaxation> &relaxations();
const Relaxation &relaxationOf(FaultKind kind);

/// All that -ffast-math allows, as far as the program gives it something to work on.
Relaxation allRelaxations(const Monitored &monitored);

/// The remarks on arithmetic that is not exact.
const Strings &roundedArithmetic();
const Disturbances &roundingDisturbances();

} // namespace wrongcode
