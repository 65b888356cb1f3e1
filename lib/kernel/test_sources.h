// Whether a test program's source gives it a way to fail.
#pragma once

#include <string>

namespace wrongcode {

/// Also by a test framework's macro.
bool definesMain(std::string_view source);

/// Whether a C or C++ source has a `main`, no way to fail, and no clock whose readings it could print.
bool onlyPrints(const std::string &source);

/// Whether a C or C++ program has `assert` as its only way to fail, and does not turn it on itself.
bool failsOnlyByAssert(const std::string &source);

} // namespace wrongcode
