// Places in the sources of a kernel.
#pragma once

#include "model/evidence.h"

namespace wrongcode {

Location locationAt(const std::string &path, size_t line, size_t column);
std::string sourceLine(const Location &location);

} // namespace wrongcode
