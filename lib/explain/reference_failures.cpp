#include "explain/reference_failures.h"

#include "compare/tests.h"
#include "kernel/tests/selection.h"
#include "triage/kernel_check.h"
#include "triage/triage_context.h"

#include <set>

namespace wrongcode {
namespace {

/// One entry without a test stands for the whole run.
std::vector<std::optional<TestId>> failingOnBothSides(const Kernel &kernel, const Outcome &expected,
                                                      const CellResult &cell) {
  constexpr size_t mostChecked = 3;
  const Strings alike = testsFailingAlike(expected, *cell.outcome, kernel.options);
  std::vector<std::optional<TestId>> tests;
  for (const TestResult &test : expected.tests)
    if (test.fails() && contains(alike, test.id.name()) && tests.size() < mostChecked)
      tests.emplace_back(test.id);
  const bool hasPassingTests = countPassed(expected.tests) > 0;
  if (tests.empty() && !cell.difference && !hasPassingTests && !kernel.options.isProper(expected.ending))
    tests.emplace_back();
  return tests;
}

Kernel runningOnly(Session &session, Kernel kernel, const TestId &test, const BuildConfig &reference) {
  const TestSelection selection = selectionOf(test, kernel.project->run);
  kernel.project->test = test;
  kernel.project->runsOnlyTest =
      !(selection.arguments + selection.environment + selection.pytestOptions).empty();
  kernel.options.compareOnlyEnding();
  // A selection that matches nothing would pass every check.
  const auto outcome = kernel.project->runsOnlyTest ? tryCell(session, kernel, reference).outcome : nullptr;
  kernel.project->runsOnlyTest = outcome && std::ranges::any_of(outcome->tests, &TestResult::fails);
  return kernel;
}

} // namespace

std::vector<ReferenceFailure>
checkReferenceFailures(Session &session, const Matrix &matrix, const MatrixResults &results,
                       const std::function<void(const ReferenceFailure &)> &onStart) {
  CheckerToolchains checkers(session);
  std::vector<ReferenceFailure> failures;
  std::set<const Kernel *> checked;
  for (size_t i = 0; i < matrix.cells.size(); ++i) {
    const Cell &cell = matrix.cells[i];
    const auto expected = cell.reference ? results.references[*cell.reference].outcome : nullptr;
    if (!expected || !results.cells[i].outcome || checked.contains(cell.kernel))
      continue;
    const BuildConfig reference = referenceToExamine(cell.config, matrix.references[*cell.reference].config);
    for (const auto &test : failingOnBothSides(*cell.kernel, *expected, results.cells[i])) {
      checked.insert(cell.kernel);
      ReferenceFailure &failure = failures.emplace_back(cell.kernel->name, test ? test->name() : "");
      onStart(failure);
      const KernelCheck check = checkKernel(
          checkers, test ? runningOnly(session, *cell.kernel, *test, reference) : *cell.kernel, reference);
      for (const TriageResult &fault : check.faults) {
        failure.faults.push_back(fault.evidence.at(0));
        failure.faults.back().location = fault.location;
      }
      const auto missing = std::ranges::find_if(check.evidence, [](const Evidence &one) {
        return one.result == Evidence::NotRun && !one.hasStandIn;
      });
      failure.error = check.evidence.empty()            ? check.error
                      : missing != check.evidence.end() ? toString(missing->check) + ": " + missing->message
                                                        : "";
    }
  }
  return failures;
}

} // namespace wrongcode
