// Says why a program's unoptimised builds for two targets disagree.
#pragma once

#include "triage/cause_judge.h"

namespace wrongcode {

/// The divergence's reference and its cell are the two builds. No compiler is ever blamed.
TriageResult triageAcrossTargets(const Divergence &divergence, SurveyedProgram &ofReference,
                                 SurveyedProgram &ofCell);

} // namespace wrongcode
