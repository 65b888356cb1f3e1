#pragma once

#include "triage/check_context.h"

namespace wrongcode {

/// Whether any is -ffast-math or a part of it. A later flag may take it back.
bool hasRelaxingFlag(const Args &flags);

/// Whether the cell's flags allow fused multiply-adds, on a CPU that has them.
bool mayFuse(const CheckContext &program, const BuildConfig &cell);

/// Whether the cell's flags allow regrouping, or multiplying by a reciprocal.
bool mayRelaxRounding(const CheckContext &program, const BuildConfig &cell);

/// Whether the cell's flags let the compiler change which exceptions are raised; if it `traps`, add one.
bool mayIgnoreExceptions(const CheckContext &program, const BuildConfig &cell, bool traps);

/// Whether the cell keeps every CPU feature but fused multiply-adds when `flags` are added.
bool takesAwayOnlyFma(const CheckContext &program, const BuildConfig &cell, const Args &flags);

} // namespace wrongcode
