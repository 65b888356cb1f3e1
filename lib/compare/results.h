// What running a matrix gives, and the steps on the way.
#pragma once

#include "compare/difference.h"
#include "compare/repetition.h"
#include "matrix/matrix.h"
#include "model/evidence.h"
#include "model/status.h"

#include <array>

namespace wrongcode {

constexpr std::string_view NotReached = "the run was interrupted";

struct CellResult {
  Status status = Status::Skipped;
  std::string reason;
  std::shared_ptr<const Outcome> outcome;
  std::shared_ptr<const Difference> difference;
  /// For a cell that matches its own reference and has diverged all the same: the reference, of another
  /// compiler, that disagrees with them both.
  std::optional<size_t> rivalReference;
  std::optional<FaultKind> crashKind;
  std::string crashSignature;
  Strings crashMarks; ///< Pieces of text that the messages of the same crash hold.
  bool emulatorCrashed = false;
  bool notReached = false; ///< The run was interrupted before it.
  bool rejected = false;   ///< The toolchain cannot build even an empty program with these flags.
  bool quickLink = true;
  Strings notes;
  Digest code;                ///< Of all that was built.
  Strings optimisedFunctions; ///< Despite -O0.
  Coverage coverage;
  Strings usersFiles; ///< What the build read, but for the system's files.
  Proof proof;
  std::shared_ptr<const Repetition> repetition; ///< If its kernel asks for more than one run.
};

/// In the order of the matrix's cells and references.
struct MatrixResults {
  std::vector<CellResult> cells;
  std::vector<CellResult> references;
  std::vector<CellSummary> summaries;
  Strings errors; ///< Why the job was not done in full.
  Strings notes;
  bool complete = true;
  Strings untested{}; ///< Errors too, unless the user allows them.
  Strings alone{};    ///< Those of them that say that only one target ran a kernel.
};

using Progress = std::function<void(size_t done, size_t total)>;

/// Builds, runs and compares every cell. After Ctrl-C it returns what it has.
MatrixResults runMatrix(Session &session, const Matrix &matrix, const Progress &progress = {});

/// Builds and runs one cell. Its status is Match if it has an outcome to compare.
CellResult tryCell(Session &session, const Kernel &kernel, const BuildConfig &config);

/// Compares references of different compilers, for -O0 can be the wrong side.
void compareReferences(const Matrix &matrix, MatrixResults &results);

/// Where only standard error differs, takes out of it the numbers that differ between runs of the reference too.
void removeNoise(Session &session, const Matrix &matrix, MatrixResults &results);

/// Fills in each cell's `proof`.
void seekProof(Session &session, const Matrix &matrix, MatrixResults &results);

std::vector<CellSummary> summariesOf(const Matrix &matrix, const MatrixResults &results);

struct Review {
  std::map<size_t, std::string> skipped; ///< Cells that only seem to match, with the reason.
  Strings errors;
  Strings untested; ///< Errors too, unless the user allows them.
  Strings notes;
};

/// Finds kernels whose cells agree without having tested anything, and says so.
/// Of a shard, it leaves open what other shards may have tested.
Review reviewKernels(const std::vector<CellSummary> &cells, bool isShard, bool allowSkipped);

/// What the user named, and the matrix has no cell of that can run here.
Strings namesWithoutCells(const Matrix &matrix);

} // namespace wrongcode
