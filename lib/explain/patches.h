// Finds edits that may make a failing test pass, and tests them.
#pragma once

#include "bisect/bisection.h"
#include "localize/outline.h"
#include "support/patch.h"

namespace wrongcode {

/// Annotations that may keep the pass away from a function, the narrowest first. They hold for this compiler only.
std::vector<SourceEdits> workaroundsFor(const Location &function, const Bisection &bisection,
                                        const Toolchain &toolchain, Outlines &outlines);

/// Builds the cell from the edited sources, and runs all of it. Null if it does not build.
std::shared_ptr<const Outcome> outcomeWith(Session &session, const Divergence &whole,
                                           const SourceEdits &edits, Outlines &outlines);

/// Whether these tests now pass, or without any the whole run agrees with the reference. Only the tests of the cell's
/// `otherCauses` may still differ.
bool isFixedIn(const Outcome &patched, const Divergence &whole, const Strings &tests,
               const Strings &otherCauses);

/// Where a patch of the kernel is applied.
fs::path rootOfPatches(const Kernel &kernel);

/// Nothing if a file lies outside `root`.
std::optional<std::string> patchOf(const SourceEdits &edits, const fs::path &root);

} // namespace wrongcode
