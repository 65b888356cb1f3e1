// What the output of common test frameworks shows.
#pragma once

#include <map>
#include <string>

namespace wrongcode {

/// Most succeed when a filter leaves them no test, or when all are skipped.
bool saysThatNoTestRan(const std::string &output);

bool saysThatTestsRan(const std::string &output);

/// The lines that speak of a failure in any harness's words, by what is left of each without the parts that vary.
std::map<std::string, std::string> linesOfFailure(const std::string &output);

} // namespace wrongcode
