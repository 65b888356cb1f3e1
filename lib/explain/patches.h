// Finds edits that may make a failing test pass, and tests them.
#pragma once

#include "bisect/bisection.h"
#include "localize/outline.h"
#include "support/patch.h"

namespace wrongcode {

/// Annotations that may keep the pass away from a function, the narrowest first. They hold for this compiler only.
std::vector<SourceEdits> workaroundsFor(const Location &function, const Bisection &bisection,
                                        const Toolchain &toolchain, Outlines &outlines);

/// Builds the cell from the edited sources, and runs all of it. True if these tests, or without any the whole run,
/// now give what the reference gave before, and nothing else has come to differ.
bool isFixedBy(Session &session, const Divergence &whole, const Strings &tests, const SourceEdits &edits,
               Outlines &outlines);

/// Where a patch of the kernel is applied.
fs::path rootOfPatches(const Kernel &kernel);

/// Nothing if a file lies outside `root`, or is generated.
std::optional<std::string> patchOf(const SourceEdits &edits, const fs::path &root);

} // namespace wrongcode
