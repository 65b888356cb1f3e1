// Turns the results of a matrix into the plain records of a report.
#pragma once

#include "compare/results.h"
#include "model/report.h"

namespace wrongcode {

/// Fills in the toolchains, kernels, cells and references, and then the findings.
void recordResults(Report &report, const Matrix &matrix, const MatrixResults &results,
                   const TriageResults &triageResults);

} // namespace wrongcode
