// The results of a project's run, test by test.
#pragma once

#include "kernel/tests/readers.h"

namespace wrongcode {

/// What one run of a project's tests left to go by.
struct TestRun {
  fs::path top;
  std::string printed;
  std::vector<fs::path> written;
  Strings resultFiles; ///< The manifest's patterns for JUnit or TAP files.
  fs::path pytestReport;
  bool succeeded = false;
};

struct SuiteResults {
  TestResults tests;
  std::vector<DriversTest> ofDrivers;
  Strings unread; ///< Why a result file gave no test. Each follows the kernel's name.
};

SuiteResults readTestResults(const TestRun &run);

/// The options under which pytest writes `TestRun::pytestReport`.
Args pytestReportOptions(const fs::path &report);

/// Regular expressions for what these tests' runners print of their progress, timings included.
Strings progressPatternsOf(const TestResults &tests);

} // namespace wrongcode
