// What a run read, so that `merge` can refuse shards that read something else.
#pragma once

#include "compare/results.h"

#include <set>

namespace wrongcode {

/// What the kernels of the whole run name: a shard that is run again must not leave a stale one unnoticed.
std::set<std::string> filesNamedIn(const Matrix &whole);

/// Digests of the user's headers, libraries and data by their paths from the current folder, and of all that
/// each reference's build read.
std::map<std::string, Digest> inputsOf(Executor &executor, const Matrix &matrix, const MatrixResults &results,
                                       std::set<std::string> files);

} // namespace wrongcode
