#pragma once

#include "triage/check_context.h"

namespace wrongcode {

/// Whether the cell's flags allow fused multiply-adds, on a CPU that has them.
bool mayFuse(const CheckContext &program, const BuildConfig &cell);

/// Whether the cell's flags allow regrouping, or multiplying by a reciprocal.
bool mayRelaxRounding(const CheckContext &program, const BuildConfig &cell);

} // namespace wrongcode
