#include "hunt/session.h"

#include "compare/record.h"
#include "oracle/oracle.h"
#include "support/error.h"
#include "support/interrupt.h"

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

} // namespace

Kernel kernelFromText(const std::string &name, Language language, std::string text) {
  Kernel kernel;
  kernel.name = name;
  kernel.sourceHash = digestOf(text);
  kernel.sources = {{"generated" + extensionOf(language), language, std::move(text)}};
  return kernel;
}

HuntSession::HuntSession(const HuntSettings &settings, Deadline deadline)
    : Session(endingAt(settings.executor, deadline)),
      standIn{kernelFromText("hunt/programs-without-a-hit", settings.generatorLanguage, "")},
      matrix(withoutIdleCells(expandMatrix(*this, settings.spec, standIn))) {}

const Cell *HuntSession::findCell(const std::string &id) const {
  const auto found = std::ranges::find(matrix.cells, id, &Cell::id);
  return found != matrix.cells.end() && found->reference ? &*found : nullptr;
}

Matrix HuntSession::matrixOf(const Attempted &attempted) const {
  Matrix one{{*attempted.cell}, {matrix.references[*attempted.cell->reference]}, {}};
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
