#pragma once

#include "compare/divergence.h"
#include "compare/results.h"
#include "kernel/location.h"
#include "triage/check_context.h"

namespace wrongcode {

using CauseListener = std::function<void(const TriageResult &)>;

/// Says whose fault each divergence is. After Ctrl-C the rest stay undetermined, and `results` incomplete.
/// `onCause` hears of each cause as soon as it is judged, from any thread, and may hear of one twice.
TriageResults triageMatrix(Session &session, const Matrix &matrix, MatrixResults &results,
                           const Progress &progress = {}, const CauseListener &onCause = {});

/// Of its first cause.
TriageResult triageDivergence(CheckerToolchains &checkers, const Divergence &divergence);

/// The same where both sides are unoptimised, so that neither has the benefit of the doubt.
TriageResult triageBetweenReferences(CheckerToolchains &checkers, const Divergence &divergence);

/// A small program that makes one call of the guilty code, with its recorded inputs, and diverges too.
std::optional<Divergence> replayOf(CheckerToolchains &checkers, const Divergence &divergence);

/// Where the output varies by itself and only the ending was judged, only that is compared from now on.
void keepToWhatWasTriaged(Divergence &divergence, const TriageResult &triage);

TriageResult triageCrash(const CellResult &cell);

/// What can be said without triage: a compiler's crash is its own fault, and the rest is undetermined.
TriageResults withoutTriage(const MatrixResults &results);

} // namespace wrongcode
