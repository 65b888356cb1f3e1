// Reads what a compiler says that it has vectorised.
#pragma once

#include "toolchain/toolchain.h"

namespace wrongcode {

/// The lines of `file` that those remarks name, in order.
std::vector<size_t> vectorisedLines(std::string_view messages, std::string_view file);

} // namespace wrongcode
