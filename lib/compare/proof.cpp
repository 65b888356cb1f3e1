// Whether a cell that agrees with its reference has tested anything.
#include "compare/difference.h"
#include "compare/results.h"
#include "kernel/directives.h"
#include "kernel/project/build.h"
#include "kernel/test_frameworks.h"
#include "support/interrupt.h"
#include "support/shell.h"
#include <fmt/format.h>

#include <set>

namespace wrongcode {
namespace {

Coverage coverageOfOutput(const KernelOptions &options, const Outcome &outcome) {
  const auto ran = [](const TestResult &test) {
    return test.status != TestResult::Skipped && test.count > 0;
  };
  if (saysThatNoTestRan(outcome.out.read() + outcome.err.read()) ||
      (!outcome.tests.empty() && std::ranges::none_of(outcome.tests, ran)))
    return {"runs no test; see that its filter matches one, and that it is not skipped"};
  if (isAllIgnored(outcome, options))
    return {"writes nothing that --ignore leaves; narrow that, or use --compare status if the exit status is "
            "the result"};
  return {};
}

/// Such files may be results or mere scratch, so a difference is no finding.
Coverage coverageOfFiles(const KernelOptions &options, const CellResult &cell, const CellResult &reference) {
  Strings names;
  if (cell.outcome->undeclaredContent != reference.outcome->undeclaredContent) {
    names = cell.outcome->undeclaredFiles + reference.outcome->undeclaredFiles;
    for (const KernelInput &input : options.inputs)
      names.push_back(input.name);
  }
  std::vector<std::pair<std::string, Digest>> differing;
  std::ranges::set_symmetric_difference(cell.coverage.filesOfSilentRun, reference.coverage.filesOfSilentRun,
                                        std::back_inserter(differing));
  for (const auto &[name, digest] : differing)
    names.push_back(name);
  if (options.compareStatusOnly || names.empty())
    return {};
  return {
      "",
      {fmt::format("prints nothing, and leaves other files than its reference does; compare them, as with "
                   "--output {}, or use --compare status if the exit status is the result",
                   shellQuote(names[0]))}};
}

Coverage coverageOfTests(const CellResult &cell, const CellResult &reference) {
  Coverage coverage;
  if (countPassed(cell.outcome->tests) < countPassed(reference.outcome->tests))
    coverage.notTested.push_back(fmt::format(
        "passes {}, where its reference passes {}; see why the others are skipped",
        counted(countPassed(cell.outcome->tests), "test"), countPassed(reference.outcome->tests)));
  for (const TestResult &test : reference.outcome->tests)
    if (const TestResult *same = findTest(cell.outcome->tests, test.id);
        coverage.notTested.empty() && test.status == TestResult::Passed && same != nullptr &&
        same->status == TestResult::Skipped)
      coverage.notTested.push_back(
          fmt::format("skips {}, which its reference passes; see why", test.id.name()));
  for (const auto &[program, printed] : cell.coverage.printedByTests)
    if (const auto other = reference.coverage.printedByTests.find(program);
        other != reference.coverage.printedByTests.end() && other->second != printed)
      coverage.notTested.push_back(
          fmt::format(R"(has a test, {}, that cannot fail, and prints other results than its reference. To )"
                      R"(compare those, make it the manifest's "run", and remove "compare")",
                      program));
  return coverage;
}

bool isPlainLine(const TestResult &test) { return test.id.framework == TestRunner::PlainLines; }

/// Such words are all there is to go by where a status or a stream is not compared, so this is no finding.
Coverage coverageOfWords(const std::string &ofCell, const std::string &ofReference, std::string_view advice) {
  const auto known = linesOfFailure(ofReference);
  for (const auto &[shape, line] : linesOfFailure(ofCell))
    if (!known.contains(shape))
      return {"",
              {fmt::format(R"(prints "{}", which its reference does not, yet ends as that does. {})",
                           abbreviate(line, 200), advice)}};
  return {};
}

Coverage coverageOfUncompared(const Kernel &kernel, const Outcome &cell, const Outcome &reference) {
  if ((cell.out == reference.out && cell.err == reference.err) ||
      !std::ranges::all_of(cell.tests, isPlainLine))
    return {};
  if (kernel.options.compareStatusOnly && kernel.project)
    return coverageOfWords(cell.out.read() + cell.err.read(), reference.out.read() + reference.err.read(),
                           R"(Have the run fail when a test does, or remove "compare" from the manifest)");
  if (!kernel.options.compareStatusOnly && cell.err != reference.err)
    return coverageOfWords(withoutIgnored(cell.err.read(), kernel.options),
                           withoutIgnored(reference.err.read(), kernel.options),
                           "Print that to standard output, which is compared, or have the run fail");
  return {};
}

/// A baseline may accept the crash, but not what that keeps from running.
Strings testsCutOffBy(const Outcome &reference) {
  Strings reasons;
  for (const TestResult &test : reference.tests)
    if (test.stopsLaterTests)
      reasons.push_back(
          fmt::format("has a test, {}, that crashes or hangs in the reference, so the tests after it were "
                      "not compared; fix it, or leave it out with the runner's filter",
                      test.id.name()));
  return reasons;
}

bool hasOptimizePragma(const Source &source) {
  const std::string text = isCOrCxx(source.language) ? tryReadFile(source.path).value_or("") : "";
  return hasText(lowerCase(text), "pragma") && hasText(text, "optimize");
}

bool turnsOptimisationOff(Session &session, const Kernel &kernel, const BuildConfig &config) {
  const BuildRequest request{config.toolchain, kernel.sources, config.flags};
  for (size_t i = 0; i < kernel.sources.size(); ++i)
    if (optimisesAnyFunction(session.executor, request, i))
      return false;
  return true;
}

class ProofSeeker {
public:
  ProofSeeker(Session &session, const Matrix &matrix, const MatrixResults &results)
      : session(session), matrix(matrix), results(results) {
    for (size_t i = 0; i < matrix.references.size(); ++i)
      if (results.references[i].outcome && results.references[i].optimisedFunctions.empty())
        unoptimisedGroups.insert(
            keyAcrossCompilers(*matrix.references[i].kernel, matrix.references[i].config));
  }

  Proof proofOf(const Cell &cell, const CellResult &result) {
    Proof proof{cell.untested.empty() ? result.proof.untested : cell.untested, {}};
    const Kernel &kernel = *cell.kernel;
    if (result.outcome && cell.reference && results.references[*cell.reference].outcome)
      for (const std::string &reason : testsCutOffBy(*results.references[*cell.reference].outcome))
        proof.partlyTested.push_back(kernel.name + " " + reason);
    if (result.status != Status::Match || !cell.untested.empty())
      return proof;
    const Cell &reference = matrix.references[*cell.reference];
    const CellResult &ofReference = results.references[*cell.reference];
    std::string nothing;
    Strings left;
    const auto add = [&](const Coverage &coverage) {
      nothing = nothing.empty() ? coverage.nothingTested : nothing;
      for (const std::string &part : coverage.notTested)
        addOnce(left, part);
    };
    add(outputs.get(kernel.name + result.outcome->id(),
                    [&] { return coverageOfOutput(kernel.options, *result.outcome); }));
    add(coverageOfFiles(kernel.options, result, ofReference));
    add(result.coverage);
    add(coverageOfTests(result, ofReference));
    add(coverageOfUncompared(kernel, *result.outcome, *ofReference.outcome));
    if (result.coverage.needsTrace)
      add(tracedCoverage(session, kernel, reference.config));
    add(ofOptimisedReference(reference, ofReference));
    if (!kernel.project && !infoOf(kernel.language()).compilesWhileRunning)
      append(left, directivesInHeaders(kernel, ofReference.usersFiles));
    if (cell.config.toolchain == reference.config.toolchain &&
        cell.config.toolchain->target != DeviceTarget) {
      if (cell.config.asBuilt && !result.coverage.optimises && !asksToOptimise(reference.config.flags))
        add({"is not optimised by its own build, so as-built tests nothing; drop as-built, or configure a "
             "release build (for CMake, -DCMAKE_BUILD_TYPE=Release)"});
      if (asksToOptimise(cell.config.flags) && mayTurnOptimisationOff(kernel) &&
          turnsOptimisationOff(session, kernel, cell.config))
        add({"turns optimisation off in each of its functions; remove its pragma"});
      proof.repeatsReference =
          result.code == ofReference.code || (cell.config.asBuilt == reference.config.asBuilt &&
                                              optimiseAlike(cell.config.flags, reference.config.flags));
    }
    proof.untested = nothing.empty() ? "" : kernel.name + " " + nothing;
    for (const std::string &part : left)
      proof.partlyTested.push_back(kernel.name + " " + part);
    return proof;
  }

private:
  /// Asking the compiler costs a compilation, so it is only done for a source that has the word for it.
  bool mayTurnOptimisationOff(const Kernel &kernel) {
    return !kernel.project &&
           pragmas.get(kernel.name, [&] { return std::ranges::any_of(kernel.sources, hasOptimizePragma); });
  }

  Strings directivesInHeaders(const Kernel &kernel, const Strings &files) {
    const auto directivesOf = [&](const std::string &file) -> const Strings & {
      return directives.get(file, [&] { return isCompiledFile(file) ? Strings() : directiveTexts(file); });
    };
    Args own;
    Strings found;
    for (const Source &source : kernel.sources)
      append(own, directivesOf(source.path));
    for (const std::string &file : files)
      for (const std::string &text : directivesOf(file))
        if (!contains(own, text))
          addOnce(
              found,
              fmt::format(
                  "includes {}, whose directive '{}' has no effect there; put it in the kernel's own source",
                  displayPath(file), text));
    return found;
  }

  /// It does no harm where another compiler's reference, which is not optimised, has given the same.
  [[nodiscard]] Coverage ofOptimisedReference(const Cell &reference, const CellResult &result) const {
    const Strings &functions = result.optimisedFunctions;
    if (functions.empty() ||
        unoptimisedGroups.contains(keyAcrossCompilers(*reference.kernel, reference.config)))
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

  Session &session;
  const Matrix &matrix;
  const MatrixResults &results;
  std::set<Digest> unoptimisedGroups;
  OnceMap<Coverage> outputs;
  OnceMap<Strings> directives; ///< By file.
  OnceMap<bool> pragmas;
};

} // namespace

void seekProof(Session &session, const Matrix &matrix, MatrixResults &results) {
  ProofSeeker seeker(session, matrix, results);
  std::atomic<bool> complete = results.complete;
  session.executor.forEach(matrix.cells.size(), [&](size_t i) {
    CellResult &result = results.cells[i];
    try {
      result.proof = seeker.proofOf(matrix.cells[i], result);
    } catch (const Interrupted &) {
      std::tie(result.status, result.reason) = std::pair(Status::Skipped, NotReached);
      complete = false;
    }
  });
  results.complete = complete;
}

} // namespace wrongcode
