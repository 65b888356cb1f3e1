#pragma once

#include "compare/results.h"

namespace wrongcode {

/// One cell that differs from its own reference or crashes its compiler: what bisect and reduce work on.
struct Divergence {
  Kernel kernel;
  Setup cell;
  Setup reference;
  CellResult result;                       ///< Of the cell.
  std::shared_ptr<const Outcome> expected; ///< Of the reference. Null if that crashes the compiler too.

  [[nodiscard]] bool isCrash() const { return result.status == Status::CompilerCrash; }
};

/// Throws, with the reason, if there is none.
Divergence firstDivergence(const Matrix &matrix, const MatrixResults &results);

/// A time limit for variants of the kernel: ample for an unoptimised one, yet short, for many may hang.
Seconds patienceFor(const Divergence &divergence, Seconds limit);

/// "gcc-12/aarch64 -O3 -march=armv8.2-a+sve at 256 bits"
std::string describe(const Setup &setup);

} // namespace wrongcode
