// Compares two outcomes.
#pragma once

#include "execute/plan.h"
#include "kernel/options.h"
#include "model/difference.h"

namespace wrongcode {

constexpr size_t ValuesShown = 6;

/// Nothing if they are equal: exactly, but for NaNs and what `options` tolerates or ignores.
std::optional<Difference> compareOutcomes(const Outcome &expected, const Outcome &actual,
                                          const KernelOptions &options);

std::string withoutIgnored(std::string text, const KernelOptions &options);

/// Whether the kernel wrote something to compare, and `ignore` removes all of it.
bool isAllIgnored(const Outcome &outcome, const KernelOptions &options);

/// `name` is "stdout" or a file's name.
std::optional<Difference> compareText(std::string_view expected, std::string_view actual,
                                      const std::string &name, const Tolerance &tolerance);

/// "exits with status 3", "is killed by SIGSEGV", "does not finish in time".
std::string endingInWords(const Ending &ending);

} // namespace wrongcode
