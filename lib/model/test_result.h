// What a project's test runner says of one test.
#pragma once

#include "support/strings.h"

namespace wrongcode {

enum class TestRunner : uint8_t {
  None,
  CTest,
  Meson,
  Automake,
  GoogleTest,
  Catch2,
  Doctest,
  Pytest,
  Tap,
  JUnit,
  PlainLines
};

/// A driver, such as CTest, starts test programs. A framework, such as GoogleTest, runs the tests within one.
struct TestId {
  TestRunner driver = TestRunner::None;
  std::string driversName{};
  TestRunner framework = TestRunner::None;
  std::string frameworksName{}; ///< Empty for all the tests that a framework counts, but does not name.

  [[nodiscard]] const std::string &name() const {
    return frameworksName.empty() ? driversName : frameworksName;
  }
  auto operator<=>(const TestId &) const = default;
};

struct TestResult {
  /// From the best to the worst.
  enum TestStatus : uint8_t { Skipped, Passed, FailedAsExpected, Failed, Crashed };

  TestId id;
  TestStatus status = Passed;
  std::string message{};        ///< Of a failure, without addresses and timings.
  size_t count = 1;             ///< Of the tests that it stands for.
  bool stopsLaterTests = false; ///< It crashed a program that may have had more to run.

  [[nodiscard]] bool fails() const { return status >= Failed; }
};

/// Sorted, with each test once.
using TestResults = std::vector<TestResult>;

/// Null if it is not among them.
inline const TestResult *findTest(const TestResults &tests, const TestId &id) {
  const auto found = std::ranges::lower_bound(tests, id, {}, &TestResult::id);
  return found != tests.end() && found->id == id ? &*found : nullptr;
}

inline size_t countPassed(const TestResults &tests) {
  size_t passed = 0;
  for (const TestResult &test : tests)
    passed += test.status == TestResult::Passed ? test.count : 0;
  return passed;
}

} // namespace wrongcode
