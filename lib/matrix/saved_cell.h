// Lays out the cell of a stored finding again.
#pragma once

#include "matrix/matrix.h"
#include "model/report.h"

namespace wrongcode {

/// A matrix of the finding's one cell. It points into `kernel` and `session`.
Matrix matrixOf(Session &session, const SavedFinding &finding, const Kernel &kernel);

} // namespace wrongcode
