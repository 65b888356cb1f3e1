// The families of compilers.
#pragma once

#include "support/strings.h"

namespace wrongcode {

enum class Family : uint8_t { Gcc, Clang, Nvcc, Triton };

/// In the order of `Family`.
const Strings &familyNames();

/// Throws for a name that is not known.
Family parseFamily(const std::string &name);

std::string toString(Family family);

} // namespace wrongcode
