#include "kernel/tests/results.h"

#include "execute/executor.h"
#include "support/error.h"
#include "support/pattern.h"

#include <fnmatch.h>
#include <set>

namespace wrongcode {
namespace {

std::string steadyMessage(const std::string &message, const fs::path &top) {
  static const Pattern varying(
      R"(0x[0-9a-f]{8,}|, handle [0-9a-f]+|/pytest-\d+|duration_ms: \S+|\b\d+(\.\d+)? ?(ms|s|secs?|seconds)\b|\x1b\[[\d;]*m)");
  const std::string steady = varying.removeFrom(
      replaceAll(replaceAll(message, top.string() + "/", ""), std::string(ScratchMarker) + "/", ""));
  return std::string(trim(replaceAll(steady, top.parent_path().string(), "..")));
}

/// A program's own tests say more than that the program failed.
std::vector<TestResult> testsWithin(const DriversTest &outer, const fs::path &top) {
  std::vector<TestResult> tests = readFrameworks(outer.printed, top);
  bool isExplained = false;
  for (TestResult &test : tests) {
    std::tie(test.id.driver, test.id.driversName) =
        std::tie(outer.result.id.driver, outer.result.id.driversName);
    test.stopsLaterTests &= test.id.frameworksName != test.id.driversName; // the driver starts each by itself
    if (test.fails() && !outer.result.fails())
      test.status = TestResult::FailedAsExpected;
    isExplained |= test.status >= outer.result.status && test.fails();
  }
  if (!isExplained) {
    tests.push_back(outer.result);
    tests.back().message = outer.printed;
  }
  return tests;
}

void readResultFiles(const TestRun &run, SuiteResults &results) {
  for (const std::string &pattern : run.resultFiles) {
    const size_t before = results.tests.size() + results.unread.size();
    for (const fs::path &file : run.written) {
      const std::string name = file.lexically_relative(run.top);
      if (fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME) != 0)
        continue;
      const std::string text(trim(withoutByteOrderMark(tryReadFile(file).value_or(""))));
      try {
        append(results.tests, text.starts_with('<') ? readJUnit(text, TestRunner::JUnit) : readTap(text));
      } catch (const Error &error) {
        results.unread.push_back(fmt::format("writes {}, which is not valid XML: {}", name, error.what()));
      }
    }
    if (results.tests.size() + results.unread.size() == before)
      results.unread.push_back(fmt::format("writes no JUnit or TAP file {} with a test in it", pattern));
  }
}

/// The user's own --junitxml overrides wrongcode's.
std::optional<std::string> reportOfPytest(const TestRun &run) {
  static const Pattern named(R"(^-+ generated xml file: (.*) -+$)");
  const Strings said = named.groupsIn(run.printed);
  const auto own =
      std::ranges::find(run.written, fs::path(said.empty() ? "" : said[1]).filename(), &fs::path::filename);
  const auto report = tryReadFile(own != run.written.end() ? *own : run.pytestReport);
  return report && trim(*report).ends_with("</testsuites>") ? report : std::nullopt;
}

} // namespace

SuiteResults readTestResults(const TestRun &run) {
  SuiteResults results{{}, readDrivers(run.printed, run.written, run.top), {}};
  std::vector<TestResult> &tests = results.tests;
  if (!run.resultFiles.empty()) {
    readResultFiles(run, results);
  } else if (!results.ofDrivers.empty()) {
    for (const DriversTest &outer : results.ofDrivers)
      append(tests, testsWithin(outer, run.top));
  } else if (const auto report = reportOfPytest(run)) {
    tests = readJUnit(*report, TestRunner::Pytest);
  } else {
    tests = readFrameworks(run.printed, ScratchMarker);
    if (tests.empty())
      tests = readPlainLines(run.printed, run.succeeded ? TestResult::FailedAsExpected : TestResult::Failed);
  }
  std::ranges::stable_sort(tests, {}, &TestResult::id);
  TestResults merged;
  for (TestResult &test : tests) {
    const bool saysFailure =
        test.fails() || (test.id.framework == TestRunner::PlainLines && test.status != TestResult::Passed);
    test.message = saysFailure ? steadyMessage(test.message, run.top) : "";
    if (merged.empty() || merged.back().id != test.id) {
      merged.push_back(std::move(test));
    } else {
      merged.back().status = std::max(merged.back().status, test.status);
      merged.back().message +=
          (merged.back().message.empty() || test.message.empty() ? "" : "\n") + test.message;
      merged.back().stopsLaterTests |= test.stopsLaterTests;
      merged.back().count += test.count;
    }
  }
  tests = std::move(merged);
  return results;
}

Args pytestReportOptions(const fs::path &report) {
  return {"--junitxml=" + report.string(), "-o", "junit_family=xunit1"}; // only that family names each file
}

Strings progressPatternsOf(const TestResults &tests) {
  constexpr std::array<std::pair<TestRunner, const char *>, 5> patterns = {{
      {TestRunner::CTest, R"(^ *(Start +\d+: |\d+/\d+ +Test +#\d+: |Total Test time |.* sec\*proc).*\n)"},
      {TestRunner::Meson, R"(^ *(\d+/\d+ .* \d+\.\d+s\b|\[\d+/\d+\] ).*\n)"},
      {TestRunner::GoogleTest, R"( \(\d+ ms( total)?\)$)"},
      {TestRunner::Catch2, R"(^Randomness seeded to: .*\n)"},
      {TestRunner::Pytest,
       R"(^(.* in \d+\.\d+s\b|-+ generated xml file: |\d+\.\d+s (call|setup|teardown) ).*\n)"},
  }};
  std::set<TestRunner> runners;
  for (const TestResult &test : tests)
    runners.insert({test.id.driver, test.id.framework});
  Strings found;
  for (const auto &[runner, pattern] : patterns)
    if (runners.contains(runner))
      found.emplace_back(pattern);
  return found;
}

} // namespace wrongcode
