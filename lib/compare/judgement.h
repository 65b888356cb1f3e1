#pragma once

#include "compare/results.h"

namespace wrongcode {

struct Location {
  std::string file;
  size_t line = 0;
};

/// Whose fault a cell's divergence is.
struct Judgement {
  std::string verdict = "undetermined";
  std::optional<std::string> kind{};
  std::optional<Location> location{};
};

/// One for each cell; null where the cell is no part of a finding.
using Judgements = std::vector<std::shared_ptr<const Judgement>>;

/// What can be said without triage: a compiler's crash is its own fault, and the rest is undetermined.
Judgements judgeWithoutTriage(const MatrixResults &results);

} // namespace wrongcode
