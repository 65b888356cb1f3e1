// How run, merge and hunt end: the baseline, the printed report and the JSON.
#pragma once

#include "baseline/baseline.h"
#include "commands.h"

namespace wrongcode {

/// All of them, unless --fail-on names some.
std::vector<Verdict> failingVerdicts(const Strings &failOn);

/// The baseline that the options name, read before any work is done. Throws if it cannot be used.
std::optional<Baseline> baselineFor(const Options &options);

/// What `run`, `hunt` and `merge` end with: updates and applies the baseline, prints the report and writes its JSON.
void conclude(Report &report, std::optional<Baseline> baseline, const Options &options);

} // namespace wrongcode
