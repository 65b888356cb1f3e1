// Reads what test frameworks print. That works after a crash too, when they write no file.
#include "kernel/tests/readers.h"
#include "support/pattern.h"

namespace wrongcode {
namespace {

TestResult frameworksTest(TestRunner framework, std::string_view name, TestResult::TestStatus status) {
  return {{.framework = framework, .frameworksName = std::string(name)}, status};
}

TestResult unnamedPasses(TestRunner framework, const std::string &count) {
  return {{.framework = framework}, TestResult::Passed, "", parseNumber<size_t>(count).value_or(0)};
}

std::vector<TestResult> readGoogleTest(std::string_view printed) {
  static const Pattern starts(R"(\[ RUN      \] (\S+))");
  static const Pattern ends(R"(\[ *(OK|FAILED|SKIPPED) *\] ([^\s,]+\.[^\s,]+)(.* \(\d+ ms\))?)");
  static const Pattern total(R"(^\[  PASSED  \] (\d+) test)");
  static const Pattern plan(R"(\[=+\] Running (\d+) test)");
  std::vector<TestResult> tests;
  size_t left = 0;
  bool isRunning = false;
  bool namesPasses = false; // it does not under --gtest_brief
  std::string said;
  for (const std::string_view line : split(printed, '\n')) {
    if (!hasText(line, "] ")) {
      (said += line) += '\n';
      continue;
    }
    if (const Strings start = starts.groupsIn(line); !start.empty()) {
      tests.push_back(frameworksTest(TestRunner::GoogleTest, start[1], TestResult::Crashed));
      left -= std::min<size_t>(left, 1);
      tests.back().stopsLaterTests = left > 0;
      isRunning = namesPasses = true;
      said.clear();
    } else if (const Strings planned = plan.groupsIn(line); !planned.empty()) {
      left = parseNumber<size_t>(planned[1]).value_or(0);
    } else if (const Strings end = ends.groupsIn(line); !end.empty()) {
      const bool endsRunning = isRunning && tests.back().id.frameworksName == end[2];
      if (endsRunning)
        tests.pop_back();
      isRunning &= !endsRunning;
      if (!endsRunning && end[3].empty()) // the summary names it again
        continue;
      tests.push_back(frameworksTest(TestRunner::GoogleTest, end[2],
                                     end[1] == "OK"       ? TestResult::Passed
                                     : end[1] == "FAILED" ? TestResult::Failed
                                                          : TestResult::Skipped));
      tests.back().message = std::exchange(said, "");
    } else if (const Strings passed = total.groupsIn(line); !passed.empty()) {
      if (!std::exchange(namesPasses, false))
        tests.push_back(unnamedPasses(TestRunner::GoogleTest, passed[1]));
    } else {
      (said += line) += '\n';
    }
  }
  return tests;
}

bool isRuleOf(char character, std::string_view line) {
  return line.size() > 40 && line.find_first_not_of(character) == std::string_view::npos;
}

/// It names only the tests that have something to say, each between two rules.
std::vector<TestResult> readCatch2(std::string_view printed) {
  static const Pattern total(
      R"(^(?|All tests passed \(\d+ assertions? in (\d+) test|test cases: +\d+ \|(?: +(\d+) passed)?))");
  std::vector<TestResult> tests;
  enum : uint8_t { Outside, InName, InSections, InReport } part = Outside;
  for (const std::string_view line : split(printed, '\n'))
    if (const Strings passed = total.groupsIn(line); !passed.empty()) {
      tests.push_back(unnamedPasses(TestRunner::Catch2, passed[1]));
      part = Outside;
    } else if (isRuleOf('=', line)) {
      part = Outside;
    } else if (isRuleOf('-', line) && (part == InName || part == InSections)) {
      part = InReport;
    } else if (isRuleOf('-', line)) {
      tests.push_back(frameworksTest(TestRunner::Catch2, "", TestResult::Skipped));
      part = InName;
    } else if (part == InName && line.starts_with("  ")) {
      part = InSections;
    } else if (part == InName) { // a long one is wrapped
      std::string &name = tests.back().id.frameworksName;
      (name += name.empty() ? "" : " ") += line;
    } else if (part == InReport && line.ends_with(": FAILED:") && !tests.back().fails()) {
      std::tie(tests.back().status, tests.back().message) =
          std::pair(TestResult::Failed, std::string(line) + '\n');
    } else if (part == InReport && tests.back().fails()) {
      (tests.back().message += line) += '\n';
      if (line == "due to a fatal error condition:")
        std::tie(tests.back().status, tests.back().stopsLaterTests) = std::pair(TestResult::Crashed, true);
    }
  std::erase_if(tests, [](const TestResult &test) { return test.status == TestResult::Skipped; });
  return tests;
}

std::vector<TestResult> readDoctest(std::string_view printed) {
  constexpr std::string_view heading = "TEST CASE:  ";
  static const Pattern total(R"(^\[doctest\] test cases: +\d+ \| +(\d+) passed)");
  std::vector<TestResult> tests;
  bool isInReport = false;
  for (const std::string_view line : split(printed, '\n'))
    if (const Strings passed = total.groupsIn(line); !passed.empty()) {
      tests.push_back(unnamedPasses(TestRunner::Doctest, passed[1]));
    } else if (line.starts_with(heading)) {
      tests.push_back(frameworksTest(TestRunner::Doctest, line.substr(heading.size()), TestResult::Skipped));
      isInReport = true;
    } else if (isRuleOf('=', line)) {
      isInReport = false;
    } else if (isInReport && (tests.back().fails() || hasText(line, " ERROR: "))) {
      tests.back().status =
          std::max(tests.back().status, hasText(line, "CRASHED") ? TestResult::Crashed : TestResult::Failed);
      tests.back().stopsLaterTests = tests.back().status == TestResult::Crashed;
      (tests.back().message += line) += '\n';
    }
  std::erase_if(tests, [](const TestResult &test) { return test.status == TestResult::Skipped; });
  return tests;
}

/// Python's fault handler prints the stack, with the test's function just above pytest's call of it.
std::vector<TestResult> readPytestCrash(std::string_view printed, const fs::path &top) {
  static const Pattern frame(
      R"re(File "(.*)", line \d+ in (\w+)\n.* in (pytest_pyfunc_call|_callTestMethod)$)re");
  const size_t start = printed.find("Fatal Python error: ");
  const Strings found = start == std::string_view::npos ? Strings() : frame.groupsIn(printed.substr(start));
  if (found.empty())
    return {};
  TestResult test = frameworksTest(TestRunner::Pytest,
                                   fs::path(found[1]).lexically_relative(top).string() + "::" + found[2],
                                   TestResult::Crashed);
  test.message = firstLine(printed.substr(start));
  test.stopsLaterTests = true;
  return {test};
}

std::string withoutColours(const std::string &printed) {
  static const Pattern colours(R"(\x1b\[[\d;]*m|\r$)");
  return colours.removeFrom(printed);
}

} // namespace

std::vector<TestResult> readPlainLines(const std::string &printed, TestResult::TestStatus failure) {
  static const Pattern result(
      R"(^\[? *(?:ok|OK|PASS(?:ED)?|(FAIL(?:ED)?|not ok)) *[]:]? +(?:\d+ +)?(?:- +)?([A-Za-z_][\w./-]*))");
  std::vector<TestResult> tests;
  const std::string plain = withoutColours(printed);
  for (const std::string_view line : split(plain, '\n'))
    if (const Strings found = result.groupsIn(line); !found.empty()) {
      tests.push_back(
          frameworksTest(TestRunner::PlainLines, found[2], found[1].empty() ? TestResult::Passed : failure));
      tests.back().message = std::string(line) + '\n'; // several tests may start with the same word
    }
  return tests;
}

std::vector<TestResult> readFrameworks(const std::string &printed, const fs::path &top) {
  const std::string plain = withoutColours(printed);
  std::vector<TestResult> tests = readTap(plain);
  append(tests, readPytestCrash(plain, top));
  if (hasText(plain, "[==========]"))
    append(tests, readGoogleTest(plain));
  if (hasText(plain, "[doctest]"))
    append(tests, readDoctest(plain));
  if (hasAnyText(plain, Strings{" is a Catch", "All tests passed ("}))
    append(tests, readCatch2(plain));
  return tests;
}

} // namespace wrongcode
