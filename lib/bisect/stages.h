// The stages of a bisection.
#pragma once

#include "bisect/annotator.h"
#include "bisect/families.h"

namespace wrongcode {

// Each is one file, and may use what the stages before it have put in `found`.

std::optional<PassRole> findRole(BisectContext &context, const Bisection &found);
GuiltyLocation findLocation(BisectContext &context, Annotator &annotator, const GuiltyPass &pass);
Args findMinimalFlags(BisectContext &context, const Bisection &found);
Args findWorkaroundFlags(BisectContext &context, const Bisection &found);
std::vector<VersionResult> findVersions(BisectContext &context, const Bisection &found,
                                        const std::vector<const Toolchain *> &more);
ReleaseHistory findReleases(const Toolchain &own, const std::vector<VersionResult> &versions);
std::optional<SourceWorkaround> findWorkaround(BisectContext &context, Annotator &annotator,
                                               const Bisection &found);
std::optional<KnownAs> findKnownBug(BisectContext &context, const Bisection &found);
std::vector<TextFile> makeDumps(BisectContext &context, const Bisection &found);

/// Those of the candidates, each one or more words, that fix the cell when they are added to its flags.
Strings flagsThatWork(BisectContext &context, const Strings &candidates);

/// Whether the program, or a floating-point relaxation that its flags allow, is the cause.
bool liesWithProgram(const Bisection &found);

} // namespace wrongcode
