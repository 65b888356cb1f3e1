#pragma once

#include "compare/divergence.h"
#include "compare/judgement.h"
#include "triage/subject.h"

namespace wrongcode {

/// Says whose fault each divergence is. After Ctrl-C the rest stay undetermined, and `results` incomplete.
Judgements triage(Workbench &bench, const Matrix &matrix, MatrixResults &results,
                  const Progress &progress = {});

Judgement judgeDivergence(Panel &panel, const Divergence &divergence);

/// Where the output varies by itself and only the ending was judged, only that is compared from now on.
void keepToWhatWasJudged(Divergence &divergence, const Judgement &judgement);

} // namespace wrongcode
