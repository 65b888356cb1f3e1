#pragma once

#include "execute/plan.h"
#include "kernel/options.h"

namespace wrongcode {

/// How an outcome differs from its reference's.
struct Difference {
  struct Value {
    std::string place; ///< "out[9], size 16", "line 3", "byte 120", "ending"
    std::string expected;
    std::string actual;
  };

  std::string summary;       ///< One line for people.
  std::string output;        ///< "stdout", a file's name, a typed output's name, or "ending".
  std::vector<Value> first;  ///< The first few values that differ.
  size_t differing = 0;      ///< Values, lines or bytes of `output`,
  size_t total = 0;          ///< out of this many.
  std::vector<size_t> sizes; ///< Of a sweep, those at which it differs.
  Words otherOutputs;        ///< Further outputs that differ.
  /// The largest distance, if all that differs is floating-point values that are numbers on both sides.
  std::optional<double> ulps;
  bool onlyFloatingPoint = false;
  std::string standardError; ///< Where the endings differ, the start of what the failing side said.
};

constexpr size_t ValuesShown = 6;

/// Nothing if they are equal: exactly, but for NaNs and what `options` tolerates or ignores.
std::optional<Difference> compareOutcomes(const Outcome &expected, const Outcome &actual,
                                          const KernelOptions &options);

/// Whether the kernel wrote something to compare, and `ignore` removes all of it.
bool isAllIgnored(const Outcome &outcome, const KernelOptions &options);

/// `name` is "stdout" or a file's name.
std::optional<Difference> compareText(std::string_view expected, std::string_view actual,
                                      const std::string &name, const Tolerance &tolerance);

/// "exits with status 3", "is killed by SIGSEGV", "does not finish in time".
std::string endingInWords(const Ending &ending);

} // namespace wrongcode
