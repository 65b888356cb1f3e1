#include "compare/tests.h"

#include "compare/difference.h"
#include "support/pattern.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

constexpr size_t LinesOfTestShown = 8;

/// A test that a run does not list has passed, for some runners name only failures; unless the run broke off.
class TestLookup {
public:
  TestLookup(const Outcome &outcome, const Outcome &other)
      : outcome(outcome), brokeOff(outcome.tests.empty() || outcome.ending.kind != Ending::Kind::Exited) {
    for (const TestResult &test : outcome.tests) {
      if (test.status != TestResult::Crashed)
        continue;
      const TestResult *same = findTest(other.tests, test.id);
      if (same == nullptr || same->status != TestResult::Crashed)
        crashedPrograms.insert(test.id.driversName);
      else if (outcome.ending == other.ending) // it got as far as the other
        brokeOff = false;
    }
  }

  [[nodiscard]] std::optional<TestResult> resultOf(const TestId &id) const {
    if (const TestResult *listed = findTest(outcome.tests, id))
      return *listed;
    return brokeOff || crashedPrograms.contains(id.driversName) ? std::nullopt
                                                                : std::optional(TestResult{id});
  }

private:
  const Outcome &outcome;
  bool brokeOff;
  std::set<std::string> crashedPrograms;
};

bool areAlike(const TestResult &a, const TestResult &b, const KernelOptions &options) {
  return std::max(a.status, TestResult::Passed) == std::max(b.status, TestResult::Passed) &&
         (a.message == b.message || !compareText(withoutIgnored(a.message, options),
                                                 withoutIgnored(b.message, options), "", options.tolerance));
}

std::string statusInWords(const TestResult &test) {
  constexpr std::array words = {"is skipped", "passes", "fails without failing the run", "fails",
                                "crashes or hangs"};
  return words.at(test.status);
}

/// A program that prints all its checks may fail at a late one, or just stop.
std::string excerptOf(const std::string &message) {
  static const Pattern failure(R"((?i)fail|assert|not ok)");
  constexpr ptrdiff_t linesBefore = 3;
  constexpr auto shown = static_cast<ptrdiff_t>(LinesOfTestShown);
  const auto lines = split(trim(message), '\n');
  const auto first =
      std::ranges::find_if(lines, [](std::string_view line) { return failure.occursIn(std::string(line)); });
  const bool isLate = first - lines.begin() >= shown + (first == lines.end() ? 1 : 0);
  const ptrdiff_t before = first == lines.end() ? shown - 1 : linesBefore;
  return abbreviate(firstLines(isLate ? "...\n" + join(Strings(first - before, lines.end()), "\n") : message,
                               LinesOfTestShown),
                    1000);
}

} // namespace

std::optional<Difference> compareTests(const Outcome &expected, const Outcome &actual,
                                       const KernelOptions &options) {
  std::set<TestId> ids;
  for (const Outcome *side : {&expected, &actual})
    for (const TestResult &test : side->tests)
      if (test.status >= TestResult::FailedAsExpected)
        ids.insert(test.id);
  const TestLookup ofReference(expected, actual);
  const TestLookup ofCell(actual, expected);
  Difference difference;
  for (const TestId &id : ids) {
    const auto right = ofReference.resultOf(id);
    const auto wrong = ofCell.resultOf(id);
    if (!right || !wrong || areAlike(*right, *wrong, options))
      continue;
    if (difference.tests.empty()) {
      const std::string name = hasText(id.name(), " ") ? '"' + id.name() + '"' : id.name();
      difference.summary = right->status == wrong->status
                               ? fmt::format("the test {} {} in the reference too, but in another way", name,
                                             statusInWords(*right))
                               : fmt::format("the test {} {}, where it {} in the reference", name,
                                             statusInWords(*wrong), statusInWords(*right));
      difference.testOutput = excerptOf((wrong->fails() ? wrong : right)->message);
    }
    if (difference.first.size() < ValuesShown)
      difference.first.push_back({id.name(), statusInWords(*right), statusInWords(*wrong)});
    difference.tests.push_back(id);
  }
  if (difference.tests.empty())
    return std::nullopt;
  difference.output = "tests";
  difference.differing = difference.tests.size();
  difference.total = std::max(countPassed(expected.tests), difference.differing);
  if (difference.differing > 1)
    difference.summary += fmt::format("; {} tests differ", difference.differing);
  return difference;
}

Strings testsFailingAlike(const Outcome &expected, const Outcome &actual, const KernelOptions &options) {
  std::set<std::string> names;
  for (const TestResult &test : expected.tests)
    if (const TestResult *other = findTest(actual.tests, test.id);
        test.fails() && other != nullptr && areAlike(test, *other, options))
      names.insert(test.id.name());
  return {names.begin(), names.end()};
}

} // namespace wrongcode
