// Compares the references of different compilers with each other.
#include "compare/results.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// References that differ in nothing but the toolchain. A kernel may rightly depend on all else.
std::map<Digest, std::vector<size_t>> comparableReferences(const Matrix &matrix,
                                                           const MatrixResults &results) {
  std::map<Digest, std::vector<size_t>> groups;
  for (size_t i = 0; i < matrix.references.size(); ++i) {
    const Cell &reference = matrix.references[i];
    // After an interrupt, one that timed out may not have had its second try.
    if (const auto &outcome = results.references[i].outcome;
        outcome && (results.complete || !outcome->ending.hitLimit()))
      groups[keyAcrossCompilers(*reference.kernel, reference.config)].push_back(i);
  }
  return groups;
}

} // namespace

void compareReferences(const Matrix &matrix, MatrixResults &results) {
  for (const auto &[key, group] : comparableReferences(matrix, results))
    for (const size_t own : group)
      for (const size_t rival : group) {
        CellResult &result = results.references[own];
        auto difference = result.difference
                              ? std::nullopt
                              : compareOutcomes(*results.references[rival].outcome, *result.outcome,
                                                matrix.references[own].kernel->options);
        if (!difference)
          continue;
        result.status = Status::Diverged;
        result.difference = std::make_shared<const Difference>(std::move(*difference));
        result.rivalReference = rival;
        result.reason =
            fmt::format("the references of {} and {} disagree", matrix.references[own].config.toolchain->name,
                        matrix.references[rival].config.toolchain->name);
      }

  // A cell that agrees with a disputed reference has not been shown to be right.
  for (size_t i = 0; i < matrix.cells.size(); ++i) {
    const auto index = matrix.cells[i].reference;
    CellResult &cell = results.cells[i];
    if (!index || cell.status != Status::Match || !results.references[*index].difference)
      continue;
    const CellResult &reference = results.references[*index];
    cell.status = Status::Diverged;
    cell.reason = reference.reason;
    cell.difference = reference.difference;
    cell.rivalReference = reference.rivalReference;
  }
}

} // namespace wrongcode
