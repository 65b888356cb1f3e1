// Carries insertions between a source that has its headers in it and the user's own files.
#pragma once

#include "localize/outline.h"
#include "support/patch.h"

namespace wrongcode {

/// Empty unless each insertion lies in a line that a file has as it is.
SourceEdits sourceEditsOf(const Mix &mix, Outlines &outlines);

/// The reverse, for one source.
std::vector<Insertion> insertionsInto(const SourceOutline &outline, const SourceEdits &edits);

} // namespace wrongcode
