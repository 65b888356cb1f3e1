#pragma once

#include "compare/divergence.h"

namespace wrongcode {

/// A link that holds the source itself, so that nothing is uploaded to make it. It opens the cell's compiler, if
/// Compiler Explorer is known to have that, beside the newest of its family.
std::string compilerExplorerLink(const BuildConfig &cell, Language language, const std::string &source);

} // namespace wrongcode
