#include "compare/divergence.h"

#include "support/error.h"
#include "support/shell.h"

namespace wrongcode {

Divergence divergenceAt(const Matrix &matrix, const MatrixResults &results, size_t cell) {
  const size_t index = *matrix.cells[cell].reference;
  const CellResult &reference = results.references[index];
  Divergence divergence{
      *matrix.cells[cell].kernel, matrix.cells[cell].config, matrix.references[index].config,
      results.cells[cell],        reference.outcome,         reference.repetition};
  for (const auto &side : {divergence.result.repetition, reference.repetition})
    if (side && side->failing) {
      append(divergence.kernel.options.environment, side->environment);
      std::tie(divergence.result.outcome, divergence.expected) = std::tie(side->failing, side->expected);
      break;
    }
  return divergence;
}

Divergence firstDivergence(const Matrix &matrix, const MatrixResults &results) {
  size_t matches = 0;
  const CellResult *disputed = nullptr;
  const CellResult *skipped = nullptr;
  for (size_t i = 0; i < matrix.cells.size(); ++i) {
    const CellResult &result = results.cells[i];
    if (result.rivalReference)
      disputed = &result;
    else if (result.status == Status::Diverged || result.status == Status::CompilerCrash)
      return divergenceAt(matrix, results, i);
    matches += result.status == Status::Match ? 1 : 0;
    skipped = result.status == Status::Skipped ? &result : skipped;
  }
  if (disputed != nullptr)
    throw Error("no cell differs from its own reference, so optimisation is not the cause: {}; wrongcode run "
                "says whose fault that is",
                disputed->reason);
  if (!results.errors.empty())
    throw Error("{}", results.errors[0]);
  if (matches == 0 && skipped != nullptr)
    throw Error("nothing was compared: {}", skipped->reason);
  throw Error("no divergence: {} compared and matched{}", counted(matches, "cell"),
              skipped != nullptr ? ", and others were skipped: " + skipped->reason : "");
}

std::string describe(const BuildConfig &config) {
  const auto bits = config.runner.vectorBits;
  return fmt::format("{} {}{}", config.toolchain->id(), shellJoin(config.flagsAsTyped()),
                     bits ? fmt::format(" at {} bits", *bits) : "");
}

} // namespace wrongcode
