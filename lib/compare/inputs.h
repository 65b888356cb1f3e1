// What a run read, so that `merge` can refuse shards that read something else.
#pragma once

#include "compare/results.h"

namespace wrongcode {

/// Digests of the user's headers, libraries and data by their paths from the current folder, and of all that
/// each reference's build read.
std::map<std::string, Digest> inputsOf(Executor &executor, const Matrix &matrix,
                                       const MatrixResults &results);

} // namespace wrongcode
