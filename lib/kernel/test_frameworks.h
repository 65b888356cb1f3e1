// What the output and the sources of common test frameworks show.
#pragma once

#include <map>
#include <string>

namespace wrongcode {

/// Most succeed when a filter leaves them no test, or when all are skipped.
bool saysThatNoTestRan(const std::string &output);

bool saysThatTestsRan(const std::string &output);

/// Whether a C or C++ source has a `main`, no way to fail, and no clock whose readings it could print.
bool onlyPrints(const std::string &source);

/// Whether a C or C++ program has `assert` as its only way to fail, and does not turn it on itself.
bool failsOnlyByAssert(const std::string &source);

/// The lines that speak of a failure in any harness's words, by what is left of each without the parts that vary.
std::map<std::string, std::string> linesOfFailure(const std::string &output);

} // namespace wrongcode
