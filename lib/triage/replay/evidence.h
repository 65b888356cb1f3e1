// What the replay of a guilty call says of the compiler.
#pragma once

#include "localize/functions.h"
#include "triage/check_context.h"

namespace wrongcode {

/// It accuses the compiler if some replay earns `miscompile` as a program of its own, in the guilty code.
/// Otherwise it is the open question that kept the best replay from that.
Evidence evidenceOfReplay(const CheckContext &program, const std::vector<Evidence> &checks,
                          const Divergence &divergence, const GuiltyCode &guilty, Outlines &outlines);

} // namespace wrongcode
