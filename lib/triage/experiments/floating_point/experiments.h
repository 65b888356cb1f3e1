// The parts of `explainAsFloatingPoint`. Each gives a witness, or may leave open questions in the context.
#pragma once

#include "triage/triage_context.h"

namespace wrongcode {

/// Exceptions and the rounding mode.
std::optional<Evidence> explainByFloatEnvironment(TriageContext &context);

/// The signs of zeroes and NaNs that the language leaves open under any flags.
std::optional<Evidence> explainByOpenSign(TriageContext &context);

std::optional<Evidence> explainByRelaxation(TriageContext &context);

/// Keeps the compiler from blame for whatever the flags or the source may allow, though no witness was found.
void askWhatIsAllowed(TriageContext &context);

/// A witness at the place of `use`, which `shownBy` confirms.
Evidence floatingPointWitness(const TriageContext &context, FaultKind kind, const std::string &message,
                              const Remark &use, const BuildConfig &shownBy);

} // namespace wrongcode
