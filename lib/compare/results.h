#pragma once

#include "compare/difference.h"
#include "compare/repetition.h"
#include "matrix/matrix.h"

#include <array>

namespace wrongcode {

enum class Status : uint8_t { Match, Diverged, CompilerCrash, BuildError, Skipped };

inline constexpr std::array AllStatuses = {Status::Match, Status::Diverged, Status::CompilerCrash,
                                           Status::BuildError, Status::Skipped};

std::string toString(Status status);
/// Throws for a name that is not known.
Status parseStatus(const std::string &name);

constexpr std::string_view NotReached = "the run was interrupted";

/// What keeps a cell that agrees with its reference from being a match.
struct Proof {
  std::string untested;          ///< Why it tested nothing, and what to change.
  Words partlyTested;            ///< What it left out. `--allow-skipped` lets such a cell match.
  bool repeatsReference = false; ///< As the user asked, with -O0, say. That is no error beside other cells.
};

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
  Words notes;
  Digest code;              ///< Of all that was built.
  Words optimisedFunctions; ///< Despite -O0.
  Coverage coverage;
  Words usersFiles; ///< What the build read, but for the system's files.
  Proof proof;
  std::shared_ptr<const Repetition> repetition; ///< If its kernel asks for more than one run.
};

/// All that the review of a kernel needs to know of one cell. A shard's report keeps these for `merge`.
struct Sighting {
  std::string kernel;
  std::string target;
  std::string toolchain;
  std::string flags;      ///< The matrix's.
  std::string builtFlags; ///< The same, or its reference's where that is what does not build.
  Status status = Status::Skipped;
  std::string reason;
  bool rejected = false;
  bool rejectedAtLink = false;
  bool ran = false;
  Ending ending;
  bool failed = false; ///< In a way that the kernel does not declare.
  std::string said;    ///< The start of its standard error, if it failed or lacks an output.
  Words unwritten;
  Words compared; ///< Notes on how little of it is compared.
  Words notes;    ///< The build's.
  Proof proof;
  Words named;      ///< As in `Cell`, but for what had no effect on it.
  Words overridden; ///< The rest.
  bool onlyWitnesses = false;
  bool inapplicable = false;
};

/// In the order of the matrix's cells and references.
struct MatrixResults {
  std::vector<CellResult> cells;
  std::vector<CellResult> references;
  std::vector<Sighting> sightings;
  Words errors; ///< Why the job was not done in full.
  Words notes;
  bool complete = true;
  Words untested{}; ///< Errors too, unless the user allows them.
};

using Progress = std::function<void(size_t done, size_t total)>;

/// Builds, runs and compares every cell. After Ctrl-C it returns what it has.
MatrixResults runMatrix(Workbench &bench, const Matrix &matrix, const Progress &progress = {});

/// Builds and runs one cell. Its status is Match if it has an outcome to compare.
CellResult tryCell(Workbench &bench, const Kernel &kernel, const Setup &setup);

/// Compares references of different compilers, for -O0 can be the wrong side.
void compareReferences(const Matrix &matrix, MatrixResults &results);

/// Where only standard error differs, takes out of it the numbers that differ between runs of the reference too.
void removeNoise(Workbench &bench, const Matrix &matrix, MatrixResults &results);

/// Fills in each cell's `proof`.
void seekProof(Workbench &bench, const Matrix &matrix, MatrixResults &results);

std::vector<Sighting> sightingsOf(const Matrix &matrix, const MatrixResults &results);

struct Review {
  std::map<size_t, std::string> skipped; ///< Cells that only seem to match, with the reason.
  Words errors;
  Words untested; ///< Errors too, unless the user allows them.
  Words notes;
};

/// Finds kernels whose cells agree without having tested anything, and says so.
/// Of a shard, it leaves open what other shards may have tested.
Review reviewKernels(const std::vector<Sighting> &cells, bool isShard, bool allowSkipped);

/// What the user named, and the matrix has no cell of that can run here.
Words namesWithoutCells(const Matrix &matrix);

} // namespace wrongcode
