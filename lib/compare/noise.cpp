// Standard error that is compared may hold logs, whose numbers change from run to run.
#include "compare/results.h"
#include "support/pattern.h"

#include <map>

namespace wrongcode {
namespace {

std::string withoutNumbers(std::string_view line) {
  static const Pattern number(R"( *(0x[0-9a-f]+|[0-9.]+(e[-+]?[0-9]+)?))");
  return number.removeFrom(std::string(line));
}

/// Not times, which may stay the same over a few runs by chance: those with a unit, and seconds since 1970.
Strings integersOf(std::string_view line) {
  static const Pattern time(R"([\d.]+ ?([num]?s|secs?|seconds?|min)\b|\b1\d{9}\b)");
  static const Pattern integer(R"(^[\[(]?(?:\w+[=:])?(-?\d+|0x[0-9a-f]+)[\]),;:]*$)");
  const std::string rest = time.removeFrom(std::string(line));
  Strings integers;
  for (const std::string_view word : split(rest, ' '))
    if (const Strings found = integer.groupsIn(word); !found.empty())
      integers.push_back(found[1]);
  return integers;
}

/// For each line that differs between runs of one build, without its numbers: which of its integers stay the same.
using VaryingLines = std::map<std::string, std::vector<bool>>;

VaryingLines varyingLines(Session &session, const Cell &cell, const Outcome &first) {
  constexpr int reruns = 3;
  const std::string text = first.err.read();
  const auto lines = split(text, '\n');
  BuildConfig config = cell.config;
  config.fresh = true;
  VaryingLines varying;
  for (int run = 0; run < reruns; ++run) {
    const auto outcome = tryKernel(session, *cell.kernel, config).outcome;
    const std::string other = outcome ? outcome->err.read() : "";
    const auto others = split(other, '\n');
    for (size_t i = 0; i < std::min(lines.size(), others.size()); ++i) {
      if (lines[i] == others[i])
        continue;
      const std::string shape = withoutNumbers(lines[i]);
      if (shape != withoutNumbers(others[i]))
        continue;
      const Strings before = integersOf(lines[i]);
      const Strings after = integersOf(others[i]);
      std::vector<bool> &isSteady = varying.try_emplace(shape, before.size(), true).first->second;
      const bool areAligned = before.size() == isSteady.size() && after.size() == isSteady.size();
      for (size_t k = 0; k < isSteady.size(); ++k)
        isSteady[k] = isSteady[k] && areAligned && before[k] == after[k];
    }
  }
  return varying;
}

std::string steadyPartOf(std::string_view line, const VaryingLines &varying) {
  std::string part = withoutNumbers(line);
  const auto found = varying.find(part);
  if (found == varying.end())
    return std::string(line);
  const Strings integers = integersOf(line);
  for (size_t k = 0; k < std::min(integers.size(), found->second.size()); ++k)
    if (found->second[k])
      part += " " + integers[k];
  return part;
}

void removeNumbers(Executor &executor, CellResult &result, const VaryingLines &varying) {
  auto outcome = std::make_shared<Outcome>(*result.outcome);
  const std::string text = outcome->err.read();
  std::string kept;
  for (const std::string_view line : split(text, '\n'))
    (kept += steadyPartOf(line, varying)) += '\n';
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
