#pragma once

#include "compare/results.h"

namespace wrongcode {

/// One cell that differs from its own reference or crashes its compiler: what bisect and reduce work on.
struct Divergence {
  Kernel kernel;
  BuildConfig cell;
  BuildConfig reference;
  CellResult result;                       ///< Of the cell.
  std::shared_ptr<const Outcome> expected; ///< Of the reference. Null if that crashes the compiler too.

  std::shared_ptr<const Repetition> ofReference{};
  size_t runsPerTrial = 1;         ///< That it takes to see whether a variant still goes wrong.
  bool mixesWithReference = false; ///< Objects of the reference's compiler can stand in for the cell's.

  [[nodiscard]] bool isCrash() const { return result.status == Status::CompilerCrash; }
  [[nodiscard]] bool isIntermittent() const {
    return result.repetition && result.repetition->isIntermittent();
  }
  [[nodiscard]] bool referenceVaries() const { return ofReference && ofReference->failing; }
};

/// Of a cell that has a reference. If its failure had a thread count, the kernel now has that.
Divergence divergenceAt(const Matrix &matrix, const MatrixResults &results, size_t cell);

/// Throws, with the reason, if there is none.
Divergence firstDivergence(const Matrix &matrix, const MatrixResults &results);

/// "gcc-12/aarch64 -O3 -march=armv8.2-a+sve at 256 bits"
std::string describe(const BuildConfig &config);

} // namespace wrongcode
