#pragma once

#include "support/strings.h"

namespace wrongcode {

/// A target is an architecture, as `uname -m` names it.
const std::string &hostTarget();
const Words &knownTargets();

/// Accepts "host" and the usual aliases (amd64, arm64). Throws for a name that is not known.
std::string parseTarget(std::string_view name);

std::string targetTriple(std::string_view target);

/// The Debian package with GCC for the target, which also brings the libraries and linker that Clang needs.
std::string gccPackage(std::string_view target, std::string_view major = "");

} // namespace wrongcode
