// The readers of each test runner's results.
#pragma once

#include "model/test_result.h"
#include "support/files.h"

namespace wrongcode {

/// The tests of the frameworks that print their results: GoogleTest, Catch2, doctest and TAP. And pytest's, if
/// one of them crashed. `top` is the folder from which pytest's tests are named.
std::vector<TestResult> readFrameworks(const std::string &printed, const fs::path &top);

/// Of a harness that the project wrote itself: lines such as "ok NAME" and "FAIL: NAME". `failure` is what a failing one gets.
std::vector<TestResult> readPlainLines(const std::string &printed, TestResult::TestStatus failure);

std::vector<TestResult> readTap(std::string_view text);

/// `runner` is JUnit, or Pytest for that one's own names. Throws if the text is not XML.
std::vector<TestResult> readJUnit(const std::string &xml, TestRunner runner);

struct DriversTest {
  TestResult result;
  std::string program; ///< Its file name.
  std::string printed;
};

/// The tests of CTest, Meson and automake, from what the run printed and the logs among the files that it wrote.
std::vector<DriversTest> readDrivers(std::string_view printed, const std::vector<fs::path> &written,
                                     const fs::path &top);

} // namespace wrongcode
