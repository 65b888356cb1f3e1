// Standard error that is compared may hold logs, whose numbers change from run to run.
#include "compare/results.h"
#include "support/pattern.h"

#include <set>

namespace wrongcode {
namespace {

std::string withoutNumbers(std::string_view line) {
  static const Pattern number(R"( *(0x[0-9a-f]+|[0-9.]+(e[-+]?[0-9]+)?))");
  return number.removeFrom(std::string(line));
}

/// The lines, without their numbers, that differ between runs of one build.
std::set<std::string> varyingLines(Session &session, const Cell &cell, const Outcome &first) {
  constexpr int reruns = 3;
  const std::string text = first.err.read();
  const auto lines = split(text, '\n');
  BuildConfig config = cell.config;
  config.fresh = true;
  std::set<std::string> varying;
  for (int run = 0; run < reruns && varying.empty(); ++run) {
    const auto outcome = tryKernel(session, *cell.kernel, config).outcome;
    const std::string other = outcome ? outcome->err.read() : "";
    const auto others = split(other, '\n');
    for (size_t i = 0; i < std::min(lines.size(), others.size()); ++i)
      if (lines[i] != others[i] && withoutNumbers(lines[i]) == withoutNumbers(others[i]))
        varying.insert(withoutNumbers(lines[i]));
  }
  return varying;
}

void removeNumbers(Executor &executor, CellResult &result, const std::set<std::string> &varying) {
  auto outcome = std::make_shared<Outcome>(*result.outcome);
  const std::string text = outcome->err.read();
  std::string kept;
  for (const std::string_view line : split(text, '\n')) {
    const std::string bare = withoutNumbers(line);
    (kept += varying.contains(bare) ? bare : line) += '\n';
  }
  outcome->err = executor.keep(std::move(kept));
  result.outcome = std::move(outcome);
  result.notes.emplace_back(
      "prints numbers to standard error that change from run to run; those were not compared");
}

} // namespace

void removeNoise(Session &session, const Matrix &matrix, MatrixResults &results) {
  struct Runs {
    std::vector<CellResult *> all;
    std::optional<size_t> reference;
  };
  std::map<const Kernel *, Runs> byKernel;
  const auto add = [&](const Cell &cell, CellResult &result) {
    const KernelOptions &options = cell.kernel->options;
    const bool counts = result.outcome && result.outcome->printsOnlyErrors() &&
                        !result.outcome->err.empty() && !options.compareStatusOnly && options.runs() == 1;
    if (counts)
      byKernel[cell.kernel].all.push_back(&result);
    return counts;
  };
  for (size_t i = 0; i < matrix.references.size(); ++i)
    if (add(matrix.references[i], results.references[i]))
      byKernel[matrix.references[i].kernel].reference = i;
  for (size_t i = 0; i < matrix.cells.size(); ++i)
    add(matrix.cells[i], results.cells[i]);
  for (const auto &[kernel, runs] : byKernel) {
    if (!runs.reference)
      continue;
    const auto first = results.references[*runs.reference].outcome;
    const auto differs = [&](const CellResult *result) {
      const auto difference = compareOutcomes(*first, *result->outcome, kernel->options);
      return difference && !difference->inEnding;
    };
    if (std::ranges::none_of(runs.all, differs))
      continue;
    if (const auto varying = varyingLines(session, matrix.references[*runs.reference], *first);
        !varying.empty())
      for (CellResult *result : runs.all)
        removeNumbers(session.executor, *result, varying);
  }
}

} // namespace wrongcode
