#include "compare/results.h"
#include "support/pattern.h"
#include "support/shell.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

using Indexes = std::vector<size_t>;

class KernelReview {
public:
  KernelReview(const Matrix &matrix, MatrixResults &results, const Indexes &cells)
      : matrix(matrix), results(results), cells(cells), kernel(*matrix.cells[cells[0]].kernel) {}

  void go() {
    reportBuildErrors();
    std::map<std::string, Indexes> comparedByTarget;
    for (const size_t i : cells)
      if (result(i).status == Status::Match || result(i).status == Status::Diverged)
        comparedByTarget[matrix.cells[i].setup.toolchain->target].push_back(i);
    for (const auto &[target, compared] : comparedByTarget)
      skipIfNothingWasTested(compared);
    const bool canSucceed =
        std::ranges::any_of(cells, [&](size_t i) { return result(i).outcome && !isUndeclaredFailure(i); });
    Indexes matched;
    for (const size_t i : cells) {
      if (result(i).status == Status::Match && isUndeclaredFailure(i) &&
          (canSucceed || result(i).outcome->ending.hitLimit())) {
        const std::string said = abbreviate(firstLine(result(i).outcome->err.read()), 200);
        skip(i, fmt::format("it {}, and so does its reference{}", endingInWords(result(i).outcome->ending),
                            said.empty() ? "" : ": " + said));
      }
      if (result(i).status == Status::Match)
        matched.push_back(i);
    }
    if (!matched.empty())
      noteWhatWasCompared(matched);
  }

private:
  [[nodiscard]] CellResult &result(size_t index) const { return results.cells[index]; }

  void skip(size_t index, const std::string &reason) const {
    result(index).status = Status::Skipped;
    result(index).reason = reason;
  }

  [[nodiscard]] bool isUndeclaredFailure(size_t index) const {
    const Ending &ending = result(index).outcome->ending;
    return !ending.succeeded() && toString(ending) != kernel.options.ending;
  }

  void reportBuildErrors() const {
    Words builds;
    Words fails;
    std::string reason;
    for (const size_t i : cells) {
      const std::string &target = matrix.cells[i].setup.toolchain->target;
      if (result(i).status == Status::BuildError && fails.empty())
        reason = fmt::format(
            "{} does not build with {} {}:\n{}", kernel.name, matrix.cells[i].setup.toolchain->id(),
            shellJoin((result(i).outcome ? matrix.references[*matrix.cells[i].reference] : matrix.cells[i])
                          .matrixFlags),
            result(i).reason);
      if (result(i).status == Status::BuildError || result(i).outcome)
        addOnce(result(i).status == Status::BuildError ? fails : builds, target);
    }
    if (!fails.empty() && !builds.empty() && std::ranges::find_first_of(builds, fails) == builds.end())
      reason += fmt::format("\nIf it is only meant for {0}, add the comment: // wrongcode: targets {0}",
                            join(builds, " "));
    if (!fails.empty())
      results.errors.push_back(reason);
    else if (std::ranges::all_of(cells, [&](size_t i) { return result(i).rejected; }))
      results.errors.push_back(
          fmt::format("no toolchain can build {}: {}", kernel.name, result(cells[0]).reason));
  }

  /// Runs that all fail in one way agree, but only on the kernel lacking an argument or an input.
  void skipIfNothingWasTested(const Indexes &compared) const {
    const Outcome &first = *result(compared[0]).outcome;
    const auto all = [&](auto holds) {
      return std::ranges::all_of(
          compared, [&](size_t i) { return result(i).status == Status::Match && holds(*result(i).outcome); });
    };
    std::string reason;
    std::string advice;
    if (isUndeclaredFailure(compared[0]) &&
        all([&](const Outcome &other) { return other.ending == first.ending; })) {
      reason = fmt::format("every run {}, references too", endingInWords(first.ending));
      if (!first.ending.hitLimit())
        advice = "\nDoes it lack an argument or an input (--arg, --stdin, --input)?";
      if (!first.ending.hitLimit() || first.ending.kind == Ending::Kind::TimeLimit)
        advice += "\nIf it is meant to end so, add the comment: // wrongcode: ends " + toString(first.ending);
    }
    for (size_t k = 0; k < first.files.size() && reason.empty() && !kernel.options.compareStatusOnly; ++k)
      if (all([&](const Outcome &other) { return !other.files[k]; }))
        reason = "no run writes the declared output " + kernel.options.outputs[k];
    if (reason.empty())
      return;
    for (const size_t i : compared)
      skip(i, reason);
    const std::string said =
        first.err.empty() ? "" : "\nIts standard error:\n" + firstLines(first.err.read(), 10);
    const std::string start = fmt::format("{} tested nothing: {}", kernel.name, reason);
    if (std::ranges::none_of(results.errors,
                             [&](const std::string &error) { return error.starts_with(start); }))
      results.errors.push_back(start + said + advice);
  }

  void noteWhatWasCompared(const Indexes &matched) const {
    const Outcome &first = *result(matched[0]).outcome;
    const KernelOptions &options = kernel.options;
    const auto note = [&](const std::string &text) { results.notes.push_back(kernel.name + " " + text); };
    if (options.compareStatusOnly || first.ending.hitLimit()) {
      note("was compared only by how it ends");
      return;
    }
    std::string kept = options.ignored.empty() ? "" : first.out.read();
    for (const std::string &text : options.ignored)
      kept = Pattern(text).removeFrom(kept);
    if (!options.ignored.empty() && !first.out.empty() && trim(kept).empty())
      note("prints nothing that --ignore leaves, so none of it was compared");
    if (first.out.empty() && options.outputs.empty())
      note(first.err.empty()
               ? "prints nothing, so only its exit status was compared"
               : "prints only to standard error, which is not compared; only its exit status was");
    if (!first.undeclaredFiles.empty())
      note(fmt::format("writes {}, which nobody compares; --output {} would",
                       join(first.undeclaredFiles, ", "), shellQuote(first.undeclaredFiles[0])));
    if (const auto failed = std::ranges::find_if(matched, [&](size_t i) { return isUndeclaredFailure(i); });
        failed != matched.end())
      note(fmt::format("{} in some cells, and so do their references",
                       endingInWords(result(*failed).outcome->ending)));
  }

  const Matrix &matrix;
  MatrixResults &results;
  const Indexes &cells;
  const Kernel &kernel;
};

/// Some flags are only found wanting at the link, after the matrix has been laid out.
void reportRejectedFlags(const Matrix &matrix, MatrixResults &results) {
  std::map<Words, std::string> rejections;
  for (size_t i = 0; i < matrix.cells.size(); ++i)
    if (results.cells[i].rejected && !matrix.cells[i].rejected)
      rejections.emplace(matrix.cells[i].matrixFlags, results.cells[i].reason);
  for (size_t i = 0; i < matrix.cells.size(); ++i)
    if (!results.cells[i].rejected)
      rejections.erase(matrix.cells[i].matrixFlags);
  for (const auto &[flags, reason] : rejections)
    if (std::ranges::none_of(results.errors,
                             [&](const std::string &error) { return error.ends_with(reason); }))
      results.errors.push_back(fmt::format("no toolchain accepts {}: {}", shellJoin(flags), reason));
}

} // namespace

void reviewKernels(const Matrix &matrix, MatrixResults &results) {
  Indexes cells;
  for (size_t i = 0; i < matrix.cells.size(); ++i) {
    cells.push_back(i);
    if (i + 1 == matrix.cells.size() || matrix.cells[i + 1].kernel != matrix.cells[i].kernel) {
      KernelReview(matrix, results, cells).go();
      cells.clear();
    }
  }
  reportRejectedFlags(matrix, results);
}

} // namespace wrongcode
