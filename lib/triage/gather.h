// Runs the experiments on one divergence, until there is enough for `decide`.
#pragma once

#include "triage/decide.h"
#include "triage/triage_context.h"

namespace wrongcode {

TriageEvidence gatherEvidence(TriageContext context);

} // namespace wrongcode
