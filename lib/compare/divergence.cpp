#include "compare/divergence.h"

#include "support/error.h"
#include "support/shell.h"

namespace wrongcode {

Divergence firstDivergence(const Matrix &matrix, const MatrixResults &results) {
  size_t matches = 0;
  const CellResult *disputed = nullptr;
  const CellResult *skipped = nullptr;
  for (size_t i = 0; i < matrix.cells.size(); ++i) {
    const Cell &cell = matrix.cells[i];
    const CellResult &result = results.cells[i];
    if (result.rivalReference)
      disputed = &result;
    else if (result.status == Status::Diverged || result.status == Status::CompilerCrash)
      return {*cell.kernel, cell.setup, matrix.references[*cell.reference].setup, result,
              results.references[*cell.reference].outcome};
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

Seconds patienceFor(const Divergence &divergence, Seconds limit) {
  constexpr double slowdown = 20;
  if (!divergence.expected || divergence.expected->ending.kind == Ending::Kind::TimeLimit)
    return limit;
  const Seconds least(divergence.kernel.project ? 60 : 2); // `make check` may have to compile first
  return std::max(std::min(limit, least), divergence.expected->took * slowdown);
}

std::string describe(const Setup &setup) {
  const auto bits = setup.runner.vectorBits;
  return fmt::format("{} {}{}", setup.toolchain->id(), shellJoin(setup.flags),
                     bits ? fmt::format(" at {} bits", *bits) : "");
}

} // namespace wrongcode
