// Keeps of each cell what the review needs.
#include "compare/results.h"
#include "support/shell.h"
#include "toolchain/openmp.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

Args limitsOfComparison(const KernelOptions &options, const Outcome &outcome) {
  if (outcome.ending.hitLimit() || (options.compareStatusOnly && options.outputs.empty()))
    return outcome.tests.empty() ? Args{"was compared only by how it ends"} : Args();
  Strings notes;
  if (outcome.out.empty() && options.outputs.empty() && (outcome.err.empty() || !outcome.printsOnlyErrors()))
    notes.emplace_back("prints nothing, so only its exit status was compared");
  if (!outcome.undeclaredFiles.empty())
    notes.push_back(fmt::format("writes {}, which nobody compares; --output {} would",
                                join(outcome.undeclaredFiles, ", "), shellQuote(outcome.undeclaredFiles[0])));
  return notes;
}

bool lacksOpenMpFlag(const Cell &cell) {
  return !asksForOpenMp(cell.config.flags) &&
         std::ranges::any_of(cell.kernel->sources, [](const Source &source) {
           return hasText(tryReadFile(source.path).value_or(""), "#pragma omp parallel");
         });
}

void addOutcome(CellSummary &seen, const KernelOptions &options, const Outcome &outcome) {
  seen.ran = true;
  seen.ending = outcome.ending;
  // Failing tests are listed by name, and the others still count.
  seen.failed = !options.isProper(outcome.ending) &&
                (countPassed(outcome.tests) == 0 || std::ranges::none_of(outcome.tests, &TestResult::fails) ||
                 outcome.ending.hitLimit());
  for (size_t k = 0; k < outcome.files.size(); ++k)
    if (!outcome.files[k])
      seen.unwritten.push_back(options.outputs[k]);
  if (seen.status == Status::Match && (seen.failed || !seen.unwritten.empty()))
    seen.said = firstLines(outcome.err.read(), 10);
}

} // namespace

std::vector<CellSummary> summariesOf(const Matrix &matrix, const MatrixResults &results) {
  std::vector<CellSummary> summaries(matrix.cells.size());
  OnceMap<Args> limits;
  OnceMap<bool> ignoresOpenMp;
  for (size_t i = 0; i < summaries.size(); ++i) {
    const Cell &cell = matrix.cells[i];
    const CellResult &result = results.cells[i];
    CellSummary &seen = summaries[i];
    seen.kernel = cell.kernel->name;
    seen.target = cell.config.toolchain->target;
    seen.toolchain = cell.config.toolchain->id();
    seen.flags = shellJoin(cell.matrixFlags);
    seen.status = result.status;
    seen.reason = result.reason;
    seen.rejected = result.rejected;
    seen.rejectedAtLink = result.rejected && cell.reference;
    seen.notes = result.notes;
    seen.proof = result.proof;
    seen.onlyWitnesses = cell.onlyWitnesses;
    seen.inapplicable = cell.inapplicable;
    for (const std::string &name : cell.named)
      (result.coverage.keepsOwnMarch && contains(cell.namedMarch, name) ? seen.overridden : seen.named)
          .push_back(name);
    if (result.repetition &&
        ignoresOpenMp.get(seen.kernel + seen.flags, [&] { return lacksOpenMpFlag(cell); }))
      seen.notes.emplace_back(
          "has OpenMP's pragmas, but no -fopenmp among its flags, so they start no thread");
    if (result.status == Status::BuildError)
      seen.builtFlags =
          result.outcome ? shellJoin(matrix.references[*cell.reference].matrixFlags) : seen.flags;
    if (const auto &outcome = result.outcome) {
      addOutcome(seen, cell.kernel->options, *outcome);
      const Digest key = Hasher()
                             .add(seen.kernel)
                             .add(outcome->id())
                             .add(outcome->err.digest())
                             .add(outcome->undeclaredFiles)
                             .digest();
      seen.compared = limits.get(key, [&] { return limitsOfComparison(cell.kernel->options, *outcome); });
    }
  }
  return summaries;
}

} // namespace wrongcode
