#pragma once

#include "model/report.h"
#include "support/json.h"

namespace wrongcode {

/// Findings that are known, and fail no run. Sorted, with each key once.
using Baseline = std::vector<BaselineEntry>;

/// Throws if it is not one.
Baseline readBaseline(const fs::path &file);
std::string baselineText(const Baseline &baseline);

/// Marks the cells that it lists, finds the findings anew, and says what is new and what has gone.
void applyBaseline(Report &report, const Baseline &baseline, const std::string &file);

/// One that accepts all that the report holds. Reasons stay, and so do entries whose cells did not run.
Baseline updatedBaseline(const Report &report, const Baseline &old);

/// Whether it has this entry, or the same with or without a function.
bool hasEntryLike(const Baseline &baseline, const BaselineEntry &entry);

Json entryJson(const BaselineEntry &entry);
BaselineEntry entryFrom(const Json &json);

/// "dot.c: floating-point (fma-contraction) with gcc on x86_64"
std::string describe(const BaselineEntry &entry);

} // namespace wrongcode
