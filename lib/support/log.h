#pragma once

#include <string_view>

namespace wrongcode {

void setVerbose(bool on);
bool verbose();

/// A line on standard error, under -v.
void logDetail(std::string_view message);

} // namespace wrongcode
