#pragma once

#include "kernel/trial.h"
#include "matrix/spec.h"
#include "model/shard.h"

namespace wrongcode {

struct Cell {
  std::string id;
  const Kernel *kernel = nullptr;
  BuildConfig config;
  Args matrixFlags;                ///< The part of the flags that the matrix varies.
  std::string skipped;             ///< Why this machine cannot build or run it, and what to do.
  bool rejected = false;           ///< It is skipped because the toolchain does not accept its flags.
  bool unreadable = false;         ///< It is skipped because the toolchain does not read such a kernel.
  std::string noPass;              ///< If not empty, it can give a finding but no match, and this says why.
  std::optional<size_t> reference; ///< Into Matrix::references. Nothing for skipped cells and references.
  std::string untested;            ///< Why it tests nothing, whether or not it runs, and what to change.
  Strings named;                   ///< Its kernel and its values on each axis, where the user named them.
  Strings namedMarch;              ///< Those of them that choose a -march.
  bool onlyWitnesses = false;      ///< It runs in an interpreter, and so tests no compiler.
  bool inapplicable = false;       ///< The kernel's own `targets` or `requires` leave it out.
};

struct Matrix {
  std::vector<Cell> cells; ///< Kernel by kernel.
  std::vector<Cell> references;
  Strings notes;
  Strings untested{}; ///< What the user named that has no cell at all.
  /// Of a shard: the other shards' cells of the same kernels, and their references.
  std::vector<Cell> elsewhere{};
  bool isShard = false;
  bool allowSkipped = false;
  bool acrossTargets = false;
  bool needsTwoTargets = false; ///< For each kernel. A report's findings are run again as they are.
};

/// Lays out the cells and finds which can run here. The result points into `kernels` and `session`.
/// Throws for a compiler that is missing, flags that every toolchain rejects, or too many cells.
Matrix expandMatrix(Session &session, const MatrixSpec &spec, const std::vector<Kernel> &kernels);

} // namespace wrongcode
