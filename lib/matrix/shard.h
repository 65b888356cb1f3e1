#pragma once

#include "matrix/matrix.h"

namespace wrongcode {

/// Its share of the cells, with their references and those that these are compared with. Shares are
/// consecutive, differ by at most one cell, and do not depend on what this machine can run.
Matrix shardOf(const Matrix &whole, Shard shard);

/// Digests of what all shards of one run must have in common, by what each covers.
std::map<std::string, Digest> identityOf(const Matrix &whole, const MatrixSpec &spec);

} // namespace wrongcode
