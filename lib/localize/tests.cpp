#include "localize/tests.h"

#include "kernel/tests/selection.h"

#include <set>

namespace wrongcode {
namespace {

bool takeOutcomes(Divergence &divergence, std::shared_ptr<const Outcome> expected,
                  std::shared_ptr<const Outcome> actual) {
  const auto difference =
      expected && actual ? compareOutcomes(*expected, *actual, divergence.kernel.options) : std::nullopt;
  if (!difference || difference->tests.empty())
    return false;
  divergence.expected = std::move(expected);
  divergence.result.outcome = std::move(actual);
  divergence.result.difference = std::make_shared<const Difference>(*difference);
  return true;
}

} // namespace

Divergence narrowToTest(Session &session, const Divergence &whole, const TestId &test) {
  if (whole.result.repetition || whole.kernel.project->test)
    return whole;
  Divergence one = whole;
  Project &project = *one.kernel.project;
  project.test = test;
  one.kernel.options.compareOnlyEnding();
  const TestSelection selection = selectionOf(test, project.run);
  if (countPassed(whole.expected->tests) + whole.expected->tests.size() > 2 &&
      !(selection.arguments + selection.environment + selection.pytestOptions).empty()) {
    project.runsOnlyTest = true;
    std::array<CellResult, 2> sides;
    session.executor.forEach(sides.size(), [&](size_t i) {
      sides.at(i) = tryCell(session, one.kernel, i == 0 ? one.reference : one.cell);
    });
    // A selection that matches nothing must not pass for the test's success.
    const bool ranInReference =
        sides[0].outcome && std::ranges::any_of(sides[0].outcome->tests, [](const TestResult &result) {
          return result.status != TestResult::Skipped && result.count > 0;
        });
    if (ranInReference && takeOutcomes(one, sides[0].outcome, sides[1].outcome)) {
      project.isHosted = sides[0].coverage.isHosted;
      return one;
    }
    project.runsOnlyTest = false;
  }
  const auto ofTest = [&](const Outcome &outcome) {
    return std::make_shared<const Outcome>(outcomeOfTest(outcome, test));
  };
  return takeOutcomes(one, ofTest(*whole.expected), ofTest(*whole.result.outcome)) ? one : whole;
}

Divergence narrowToOneTest(Session &session, const Divergence &whole, const Strings &wanted) {
  if (!whole.result.difference || whole.result.difference->tests.empty())
    return whole;
  const std::vector<TestId> &tests = whole.result.difference->tests;
  const auto named =
      std::ranges::find_if(tests, [&](const TestId &test) { return contains(wanted, test.name()); });
  return narrowToTest(session, whole, named != tests.end() ? *named : tests[0]);
}

Strings namesOf(const std::vector<TestId> &tests) {
  std::set<std::string> names;
  for (const TestId &test : tests)
    names.insert(test.name());
  return {names.begin(), names.end()};
}

} // namespace wrongcode
