// Runs the checks on tests that fail in the reference too, of which no comparison says anything.
#pragma once

#include "compare/results.h"
#include "model/report.h"

namespace wrongcode {

/// The first few such tests of each kernel; or its whole run, if that fails and names no test.
std::vector<ReferenceFailure>
checkReferenceFailures(Session &session, const Matrix &matrix, const MatrixResults &results,
                       const std::function<void(const ReferenceFailure &)> &onStart);

} // namespace wrongcode
