// Whether a cell that agrees with its reference has tested anything.
#include "compare/results.h"
#include "kernel/directives.h"
#include "kernel/project/build.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/pattern.h"

#include <array>

namespace wrongcode {
namespace {

/// Test frameworks that succeed when a filter leaves them no test.
bool saysThatNoTestRan(const Outcome &outcome) {
  struct Framework {
    std::string_view total;
    std::string_view none;
  };
  constexpr std::array<Framework, 3> frameworks = {{{"[==========] Running ", "0 tests "},
                                                    {"[doctest] test cases: ", "0 |"},
                                                    {"------\nRan ", "0 tests "}}};
  const std::string text = outcome.out.read() + outcome.err.read();
  size_t empty = 0;
  for (const auto &[total, none] : frameworks)
    for (size_t at = text.find(total); at != std::string::npos; at = text.find(total, at + 1), ++empty)
      if (!trim(std::string_view(text).substr(at + total.size())).starts_with(none))
        return false;
  return empty > 0;
}

std::string whyNothingIsCompared(const KernelOptions &options, const Outcome &outcome) {
  if (saysThatNoTestRan(outcome))
    return "runs no test; see that its filter matches one";
  if (options.compareStatusOnly || options.ignored.empty() || !options.outputs.empty() || outcome.out.empty())
    return "";
  std::string kept = outcome.out.read();
  for (const std::string &text : options.ignored)
    kept = Pattern(text).removeFrom(kept);
  return trim(kept).empty()
             ? "prints nothing that --ignore leaves; narrow that, or use --compare status if the "
               "exit status is the result"
             : "";
}

/// Only a kernel's sources are read for directives, and that happens before anything is built.
Words directivesInHeaders(const Kernel &kernel, const Words &files) {
  const auto settingsIn = [](const fs::path &file) {
    Words settings;
    for (const Setting &setting : readDirectives(tryReadFile(file).value_or(""), file))
      settings.push_back(setting.key + " " + setting.value);
    return settings;
  };
  Words found;
  for (const std::string &file : files) {
    if (std::ranges::count(kernel.sources, fs::path(file), &Source::path) > 0 || isCompiledFile(file))
      continue;
    try {
      Words settings = settingsIn(file);
      for (size_t i = 0; i < kernel.sources.size() && !settings.empty(); ++i)
        for (const std::string &own : settingsIn(kernel.sources[i].path))
          std::erase(settings, own);
      if (!settings.empty())
        addOnce(
            found,
            fmt::format(
                "includes {}, whose directive '{}' has no effect there; put it in the kernel's own source",
                displayPath(file), settings[0]));
    } catch (const Error &error) {
      addOnce(found, fmt::format("includes a directive that has no effect there, and is not valid: {}",
                                 error.what()));
    }
  }
  return found;
}

class ProofSeeker {
public:
  ProofSeeker(Workbench &bench, const Matrix &matrix, const MatrixResults &results)
      : bench(bench), matrix(matrix), results(results) {
    for (size_t i = 0; i < matrix.references.size(); ++i)
      if (results.references[i].outcome && results.references[i].optimisedFunctions.empty())
        unoptimisedGroups.insert(
            keyAcrossCompilers(*matrix.references[i].kernel, matrix.references[i].setup));
  }

  Proof proofOf(const Cell &cell, const CellResult &result) {
    Proof proof{cell.untested, {}};
    if (result.status != Status::Match || !cell.untested.empty())
      return proof;
    const Kernel &kernel = *cell.kernel;
    const Cell &reference = matrix.references[*cell.reference];
    const CellResult &ofReference = results.references[*cell.reference];
    std::string nothing = emptyRuns.get(kernel.name + result.outcome->id(), [&] {
      return whyNothingIsCompared(kernel.options, *result.outcome);
    });
    Words left;
    const auto add = [&](const Coverage &coverage) {
      nothing = nothing.empty() ? coverage.nothingTested : nothing;
      for (const std::string &part : coverage.notTested)
        addOnce(left, part);
    };
    add(result.coverage);
    if (result.coverage.needsTrace)
      add(tracedCoverage(bench, kernel, reference.setup));
    add(ofOptimisedReference(reference, ofReference));
    if (!kernel.project && kernel.language() != Language::Python)
      append(left,
             headers.get(reference.id, [&] { return directivesInHeaders(kernel, ofReference.usersFiles); }));
    if (cell.setup.toolchain == reference.setup.toolchain && cell.setup.toolchain->target != DeviceTarget) {
      if (contains(cell.matrixFlags, AsBuilt) && !result.coverage.optimises &&
          !asksToOptimise(reference.setup.flags))
        add({"is not optimised by its own build, so as-built tests nothing; configure a release build, or "
             "name a "
             "level with --flags"});
      proof.repeatsReference =
          result.code == ofReference.code || hasFlagsOf(cell.setup.flags, reference.setup.flags);
    }
    proof.untested = nothing.empty() ? "" : kernel.name + " " + nothing;
    for (const std::string &part : left)
      proof.partlyTested.push_back(kernel.name + " " + part);
    return proof;
  }

private:
  /// Debug information names the flags, so equal code can lie in files that differ.
  static bool hasFlagsOf(const Words &flags, const Words &reference) {
    const bool mayFuse = asksToOptimise(flags) && !hasFlagStarting(flags, "-g");
    const auto matters = [&](const Flag &flag) {
      return isOptimisation(flag) && (mayFuse || flag[0] != "-ffp-contract=off") &&
             (asksToOptimise(flags) || hasProperty(flag, flag_is::Level | flag_is::Relaxing) ||
              flag[0] == AsBuilt);
    };
    return filterFlags(flags, matters) == filterFlags(reference, matters);
  }

  /// It does no harm where another compiler's reference, which is not optimised, has given the same.
  [[nodiscard]] Coverage ofOptimisedReference(const Cell &reference, const CellResult &result) const {
    const Words &functions = result.optimisedFunctions;
    if (functions.empty() ||
        unoptimisedGroups.contains(keyAcrossCompilers(*reference.kernel, reference.setup)))
      return {};
    const std::string reason = fmt::format(
        "has {} optimised in its reference too, by a pragma or an attribute; remove that, or add --cc clang, "
        "which ignores it",
        functions.size() == 1
            ? functions[0]
            : fmt::format("{} and {}", functions[0], counted(functions.size() - 1, "other function")));
    return contains(functions, "main") && !reference.kernel->project ? Coverage{reason}
                                                                     : Coverage{"", {reason}};
  }

  Workbench &bench;
  const Matrix &matrix;
  const MatrixResults &results;
  std::set<Digest> unoptimisedGroups;
  OnceMap<std::string> emptyRuns;
  OnceMap<Words> headers;
};

} // namespace

void seekProof(Workbench &bench, const Matrix &matrix, MatrixResults &results) {
  ProofSeeker seeker(bench, matrix, results);
  bench.executor.forEach(matrix.cells.size(), [&](size_t i) {
    CellResult &result = results.cells[i];
    try {
      result.proof = seeker.proofOf(matrix.cells[i], result);
    } catch (const Interrupted &) {
      std::tie(result.status, result.reason) = std::pair(Status::Skipped, NotReached);
    }
  });
}

} // namespace wrongcode
