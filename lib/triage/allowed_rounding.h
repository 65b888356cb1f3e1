#pragma once

#include "triage/subject.h"

namespace wrongcode {

/// Whether the cell's flags allow fused multiply-adds, on a CPU that has them.
bool mayFuse(const Subject &subject, const Setup &cell);

/// Whether the cell's flags allow regrouping, or multiplying by a reciprocal.
bool mayRelaxRounding(const Subject &subject, const Setup &cell);

/// Flags that take away the instructions with which complex products are fused; empty if the target has none.
Words withoutFmaInstructions(const Toolchain &toolchain);

} // namespace wrongcode
