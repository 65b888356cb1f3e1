// Reads what each test printed from the logs of CTest, Meson and automake.
#pragma once

#include "support/files.h"

#include <map>

namespace wrongcode {

/// By the file name of the test's program. Files that are no such logs are passed over.
std::map<std::string, std::string> printedByEachTest(const std::vector<fs::path> &files);

} // namespace wrongcode
