#pragma once

#include "compare/divergence.h"
#include "hunt/hunt.h"

namespace wrongcode {

/// The build passed its limit of time or memory, so each further try is dear.
inline bool exhaustsCompiler(std::optional<FaultKind> kind) {
  return kind == FaultKind::CompileTimeLimit || kind == FaultKind::CompileMemoryLimit;
}

/// One kernel in one cell, with what came of it.
struct Attempted {
  Kernel kernel;
  const Cell *cell = nullptr; ///< Of the session.
  CellResult result;
  CellResult reference;

  [[nodiscard]] bool goesWrong() const {
    return result.status == Status::Diverged || result.status == Status::CompilerCrash;
  }
};

/// The matrix of a hunt, with a session of its own. That remembers every build, so a long hunt takes a new
/// session for each piece of work.
class HuntSession : public Session {
public:
  HuntSession(const HuntSettings &settings, Deadline deadline);

  /// Null if this machine cannot run it.
  [[nodiscard]] const Cell *findCell(const std::string &id) const;
  [[nodiscard]] const BuildConfig &referenceOf(const Cell &cell) const {
    return referenceCellOf(cell).config;
  }

  /// The cell that tests this one's reference. Null if there is no second compiler for it.
  [[nodiscard]] const Cell *unoptimisedCellOf(const Cell &cell) const;
  [[nodiscard]] bool isUnoptimised(const Cell &cell) const;

  /// As `run` would. Throws Interrupted.
  Attempted attempt(Kernel kernel, const Cell &cell);
  /// For a program that has gone wrong before.
  std::optional<Divergence> retry(Kernel kernel, const Cell &cell);

  [[nodiscard]] Report reportOf(const Attempted &attempted, const TriageResult &triage) const;

  const std::vector<Kernel> standIn; ///< For all the programs that match.
  const std::vector<Kernel> fortranStandIn;
  const Matrix matrix;

private:
  /// Has a cell for each reference of the matrix, and as its reference the same build by the other compiler family.
  /// It is no part of what tells one hunt from another, for the user did not ask for it.
  const Matrix unoptimised;

  [[nodiscard]] const Cell &referenceCellOf(const Cell &cell) const;
  [[nodiscard]] Matrix matrixOf(const Attempted &attempted) const;
};

/// One that lies in no file.
Kernel kernelFromTexts(const std::string &name, Language language, const Strings &texts);

inline bool huntsFortran(const Cell &cell) { return cell.kernel->language() == Language::Fortran; }

} // namespace wrongcode
