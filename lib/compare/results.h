#pragma once

#include "compare/difference.h"
#include "matrix/matrix.h"

#include <array>

namespace wrongcode {

enum class Status : uint8_t { Match, Diverged, CompilerCrash, BuildError, Skipped };

inline constexpr std::array AllStatuses = {Status::Match, Status::Diverged, Status::CompilerCrash,
                                           Status::BuildError, Status::Skipped};

std::string toString(Status status);

struct CellResult {
  Status status = Status::Skipped;
  std::string reason;
  std::shared_ptr<const Outcome> outcome;
  std::shared_ptr<const Difference> difference;
  /// For a cell that matches its own reference and has diverged all the same: the reference, of another
  /// compiler, that disagrees with them both.
  std::optional<size_t> rivalReference;
  std::optional<std::string> crashKind;
  std::string crashSignature;
  bool rejected = false; ///< The toolchain cannot build even an empty program with these flags.
  bool quickLink = true;
};

/// In the order of the matrix's cells and references.
struct MatrixResults {
  std::vector<CellResult> cells;
  std::vector<CellResult> references;
  Words errors; ///< Why the job was not done in full.
  Words notes;
  bool complete = true;
};

using Progress = std::function<void(size_t done, size_t total)>;

/// Builds, runs and compares every cell. After Ctrl-C it returns what it has.
MatrixResults runMatrix(Workbench &bench, const Matrix &matrix, const Progress &progress = {});

/// Builds and runs one cell. Its status is Match if it has an outcome to compare.
CellResult tryCell(Workbench &bench, const Kernel &kernel, const Setup &setup);

/// Compares references of different compilers, for -O0 can be the wrong side.
void compareReferences(const Matrix &matrix, MatrixResults &results);

/// Finds kernels whose cells agree without having tested anything, and says so.
void reviewKernels(const Matrix &matrix, MatrixResults &results);

} // namespace wrongcode
