#pragma once

#include "bisect/annotated.h"
#include "bisect/families.h"

namespace wrongcode {

// Each is one file, and may use what the stages before it have put in `found`.

std::optional<GuiltyFiles> findFiles(Prober &prober, Words &notes);
Place findPlace(Prober &prober, Annotator &annotator, const GuiltyPass &pass);
Words findMinimalFlags(Prober &prober, const Bisection &found);
Words findCures(Prober &prober, const Bisection &found);
std::vector<VersionResult> findVersions(Prober &prober, const Bisection &found,
                                        const std::vector<const Toolchain *> &more);
std::optional<SourceWorkaround> findWorkaround(Prober &prober, Annotator &annotator, const Bisection &found);
std::vector<TextFile> makeDumps(Prober &prober, const Bisection &found);

/// Whether the program, or a licence that it gave, is the cause.
bool liesWithProgram(const Bisection &found);

} // namespace wrongcode
