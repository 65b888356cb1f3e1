#include "kernel/tests/selection.h"

#include "kernel/project/makefile.h"
#include "support/shell.h"

namespace wrongcode {
namespace {

std::string withEscaped(std::string_view special, std::string_view text) {
  std::string escaped;
  for (const char character : text)
    (escaped += contains(special, character) ? "\\" : "") += character;
  return escaped;
}

/// "test_sum" of "tests/test_a.py::Sums::test_sum[3]".
std::string pytestFunctionOf(std::string_view name) {
  name = name.substr(0, name.find('['));
  return std::string(name.substr(name.find_last_of(":.") + 1));
}

void selectInDriver(const TestId &test, const Args &run, TestSelection &selection) {
  const std::string program = fs::path(run[0]).filename();
  const std::string &name = test.driversName;
  const Args byName = {"-R", "^" + withEscaped(R"(\^$.|?*+()[]{})", name) + "$"};
  if (test.driver == TestRunner::CTest && program == "ctest")
    selection.arguments = byName;
  else if (test.driver == TestRunner::CTest && isMake(run))
    selection.arguments = {"ARGS=" + replaceAll(shellJoin(byName), "$", "$$")};
  else if (test.driver == TestRunner::Meson && program == "meson") // its log has "project:suite / name"
    selection.arguments = {hasText(name, " / ") ? name.substr(name.find(" / ") + 3) : name};
  else if (test.driver == TestRunner::Automake && isMake(run))
    selection.arguments = {"TESTS=" + fs::path(name).filename().string()};
}

} // namespace

TestSelection selectionOf(const TestId &test, const Args &run) {
  TestSelection selection;
  selectInDriver(test, run, selection);
  const std::string &name = test.frameworksName;
  const bool startsItself = test.driver == TestRunner::None && hasText(run[0], "/");
  if (test.framework == TestRunner::GoogleTest)
    selection.environment = {"GTEST_FILTER=" + name};
  else if (test.framework == TestRunner::Pytest)
    selection.pytestOptions = {"-k", pytestFunctionOf(name)};
  else if (test.framework == TestRunner::Catch2 && startsItself)
    selection.arguments = {withEscaped(R"(\,[]*~")", name)};
  else if (test.framework == TestRunner::Doctest && startsItself)
    selection.arguments = {"--test-case=" + withEscaped(",", name)};
  return selection;
}

bool isSameTest(const TestId &one, const TestId &other) {
  if (one.framework != TestRunner::Pytest || other.framework != TestRunner::Pytest)
    return one == other;
  const auto pathOf = [](const TestId &test) { return test.name().substr(0, test.name().find('[')); };
  // The stack of a crash does not name the test's class.
  const auto withoutClass = [](const TestId &test) {
    return test.name().substr(0, test.name().find("::")) + "::" + pytestFunctionOf(test.name());
  };
  return one.driversName == other.driversName &&
         (pathOf(one) == pathOf(other) || pathOf(one) == withoutClass(other) ||
          withoutClass(one) == pathOf(other));
}

Outcome outcomeOfTest(Outcome outcome, const TestId &test) {
  // A test that is not named has passed if what holds it has: its program, or the rest of its framework's tests.
  const auto holdsIt = [&](const TestResult &result) {
    return result.id.frameworksName.empty() && result.id.driversName == test.driversName;
  };
  const auto isIt = [&](const TestResult &result) { return isSameTest(result.id, test); };
  const bool isNamed = std::ranges::any_of(outcome.tests, isIt);
  std::erase_if(outcome.tests,
                [&](const TestResult &result) { return isNamed ? !isIt(result) : !holdsIt(result); });
  if (outcome.tests.empty())
    return outcome;
  const TestResult::TestStatus worst = std::ranges::max(outcome.tests, {}, &TestResult::status).status;
  if (worst != TestResult::Crashed || outcome.ending.kind == Ending::Kind::Exited)
    outcome.ending = {Ending::Kind::Exited, worst >= TestResult::Failed ? 1 : 0};
  return outcome;
}

} // namespace wrongcode
