#include "hunt/session.h"

#include "compare/record.h"
#include "hunt/languages.h"
#include "oracle/oracle.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "triage/check_context.h"

namespace wrongcode {
namespace {

ExecutorSettings endingAt(ExecutorSettings settings, Deadline deadline) {
  settings.deadline = deadline;
  return settings;
}

/// A hunt would spend its time on cells that can find nothing, so it says so before it starts.
Matrix withoutIdleCells(Matrix matrix) {
  Strings untested = namesWithoutCells(matrix);
  bool anyRuns = false;
  bool anyDiffers = false;
  for (Cell &cell : matrix.cells)
    if (!cell.untested.empty()) {
      cell.skipped = cell.untested;
      cell.reference.reset();
      untested.push_back(cell.untested);
    } else if (cell.reference) {
      const BuildConfig &reference = matrix.references[*cell.reference].config;
      anyRuns = true;
      anyDiffers |=
          cell.config.toolchain != reference.toolchain || !optimiseAlike(cell.config.flags, reference.flags);
    }
  if (!untested.empty() && !matrix.allowSkipped)
    throw Error("{}", untestedError(untested[0]));
  if (anyRuns && !anyDiffers)
    throw Error("each cell is built as its reference is; name a level, as in --flags=-O3");
  return matrix;
}

Matrix matrixOfHunt(HuntSession &session, const HuntSettings &settings) {
  const CompilersByLanguage compilers = compilersByLanguage(session, settings);
  Matrix whole;
  for (const auto &[names, kernels] :
       {std::tie(compilers.ofC, session.standIn), std::tie(compilers.ofFortran, session.fortranStandIn)}) {
    if (names.empty())
      continue;
    MatrixSpec spec = settings.spec;
    spec.compilers = names;
    Matrix part = expandMatrix(session, spec, kernels);
    for (Cell &cell : part.cells)
      if (cell.reference)
        *cell.reference += whole.references.size();
    append(whole.cells, part.cells);
    append(whole.references, part.references);
    append(whole.notes, part.notes);
    append(whole.untested, part.untested);
  }
  whole.allowSkipped = settings.spec.allowSkipped;
  whole.acrossTargets = whole.needsTwoTargets = settings.spec.acrossTargets;
  return withoutIdleCells(std::move(whole));
}

std::string idOfUnoptimised(const Cell &reference) {
  return Hasher().add("unoptimised").add(reference.id).id();
}

Matrix againstOtherFamily(Session &session, const Matrix &matrix) {
  CheckerToolchains checkers(session);
  Matrix crossed;
  for (const Cell &reference : matrix.references) {
    const Toolchain &own = *reference.config.toolchain;
    const CheckContext program(checkers, *reference.kernel, reference.config, nullptr);
    const Toolchain *other = program.firstChecker(otherFamily(own.family), own.target);
    if (other == nullptr || !other->missing.empty())
      continue;
    Cell &cell = crossed.cells.emplace_back(reference);
    cell.id = idOfUnoptimised(reference);
    cell.reference = crossed.references.size();
    Cell &second = crossed.references.emplace_back(reference);
    second.id = Hasher().add(other->id()).add(reference.id).id();
    second.config = program.under(*other, reference.config);
  }
  return crossed;
}

const Cell *runnableCell(const Matrix &matrix, const std::string &id) {
  const auto found = std::ranges::find(matrix.cells, id, &Cell::id);
  return found != matrix.cells.end() && found->reference ? &*found : nullptr;
}

} // namespace

Kernel kernelFromTexts(const std::string &name, Language language, const Strings &texts) {
  Kernel kernel;
  kernel.name = name;
  kernel.sourceHash = digestOf(join(texts, ""));
  for (const std::string &text : texts)
    kernel.sources.push_back(
        {(kernel.sources.empty() ? "generated" : "callers") + extensionOf(language), language, text});
  return kernel;
}

HuntSession::HuntSession(const HuntSettings &settings, Deadline deadline)
    : Session(endingAt(settings.executor, deadline)),
      standIn{kernelFromTexts("hunt/programs-without-a-hit", settings.generatorLanguage, {""})},
      fortranStandIn{kernelFromTexts("hunt/fortran-programs-without-a-hit", Language::Fortran, {""})},
      matrix(matrixOfHunt(*this, settings)),
      // Another generator's programs may depend on what the language leaves to the compiler.
      unoptimised(settings.generator.empty() ? againstOtherFamily(*this, matrix) : Matrix()) {}

const Cell *HuntSession::findCell(const std::string &id) const {
  const Cell *cell = runnableCell(matrix, id);
  return cell != nullptr ? cell : runnableCell(unoptimised, id);
}

const Cell *HuntSession::unoptimisedCellOf(const Cell &cell) const {
  return runnableCell(unoptimised, idOfUnoptimised(referenceCellOf(cell)));
}

bool HuntSession::isUnoptimised(const Cell &cell) const {
  return runnableCell(unoptimised, cell.id) != nullptr;
}

const Cell &HuntSession::referenceCellOf(const Cell &cell) const {
  return (isUnoptimised(cell) ? unoptimised : matrix).references[*cell.reference];
}

Matrix HuntSession::matrixOf(const Attempted &attempted) const {
  Matrix one{{*attempted.cell}, {referenceCellOf(*attempted.cell)}, {}};
  one.cells[0].reference = 0;
  for (Cell *cell : {one.cells.data(), one.references.data()}) {
    cell->kernel = &attempted.kernel;
    cell->id = Hasher().add(cell->id).add(attempted.kernel.name).id();
  }
  return one;
}

Attempted HuntSession::attempt(Kernel kernel, const Cell &cell) {
  Attempted attempted{std::move(kernel), &cell, {}, {}};
  const MatrixResults results = runMatrix(*this, matrixOf(attempted));
  if (!results.complete)
    throw Interrupted();
  attempted.result = results.cells[0];
  attempted.reference = results.references[0];
  return attempted;
}

std::optional<Divergence> HuntSession::retry(Kernel kernel, const Cell &cell) {
  const Divergence untried{std::move(kernel), cell.config, referenceOf(cell), {}, {}};
  return Oracle(*this, untried, Patience::Full).findAnyDivergence();
}

Report HuntSession::reportOf(const Attempted &attempted, const TriageResult &triage) const {
  Report report;
  recordResults(report, matrixOf(attempted), {{attempted.result}, {attempted.reference}},
                {{std::make_shared<const TriageResult>(triage)}});
  return report;
}

} // namespace wrongcode
