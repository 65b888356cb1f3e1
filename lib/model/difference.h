#pragma once

#include "model/test_result.h"

namespace wrongcode {

/// How an outcome differs from its reference's.
struct Difference {
  struct DifferingValue {
    std::string position; ///< "out[9], size 16", "line 3", "byte 120", "ending"
    std::string expected;
    std::string actual;
  };

  std::string summary;               ///< One line for people.
  std::string output;                ///< "stdout", a file's name, a typed output's name, "tests" or "ending".
  std::vector<DifferingValue> first; ///< The first few values that differ.
  size_t differing = 0;              ///< Values, lines or bytes of `output`,
  size_t total = 0;                  ///< out of this many.
  std::vector<size_t> sizes;         ///< Of a sweep, those at which it differs.
  Strings otherOutputs;              ///< Further outputs that differ.
  /// The largest distance, if all that differs is floating-point values that are numbers on both sides.
  std::optional<double> ulps;
  bool onlyFloatingPoint = false;
  bool inEnding = false;
  bool inStandardError = false;
  std::string standardError; ///< Where the endings differ, the start of what the failing side said.
  std::vector<TestId> tests; ///< Those whose results differ. A stored report has only their names.
  std::string testOutput;    ///< Some of what the first of them says of its failure.
};

} // namespace wrongcode
