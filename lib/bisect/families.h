// What bisecting has to know of a family of compilers. gcc/ and clang/ fill it in.
#pragma once

#include "bisect/bisection.h"
#include "bisect/context.h"
#include "search/boundary.h"

namespace wrongcode {

/// What the compiler says that the guilty pass was working on.
struct PassTrace {
  std::string symbol;
  bool isLoopPass = false;
  std::vector<Location> loops{}; ///< Those that it may have been.
};

struct PassDumps {
  std::string extension;
  std::string before;
  std::string after;
};

/// How one family of compilers is taken apart into passes.
struct PassKnowledge {
  /// Where there is none to name, `notes` gets the reason.
  std::optional<GuiltyPass> (*find)(BisectContext &, Strings &notes);
  PassTrace (*trace)(BisectContext &, const GuiltyPass &);
  PassDumps (*dumps)(BisectContext &, const GuiltyPass &, const std::string &symbol);
  /// For a pass before the back end. Nothing if it cannot be told.
  std::optional<PassRole> (*role)(BisectContext &, const GuiltyPass &);
};

/// Flags that may fix a fault of one pass, the narrowest first.
struct WorkaroundCandidates {
  Args own;
  Strings prerequisites;
};

/// What the flags and the source annotations of one family mean.
struct FlagKnowledge {
  /// The flags that, added to the level `lower`, come nearest to `level`.
  Strings (*levelDifference)(BisectContext &, const std::string &lower, const std::string &level);
  WorkaroundCandidates (*workaroundsFor)(const BisectContext &, const std::string &pass);
  /// A preprocessor condition that holds for these major versions.
  std::string (*versionGuard)(const Strings &majors);
  /// What keeps the pass off the next loop; empty if nothing does.
  std::string (*loopPragma)(const std::string &pass);
  std::string (*fortranLoopDirective)(const std::string &pass);
  /// What may do on one function what these flags do on all, the narrowest first.
  Args (*functionAttributes)(const Args &workaroundFlags);
};

std::optional<PassRole> roleOfGccPass(BisectContext &context, const GuiltyPass &pass);
std::optional<PassRole> roleOfClangPass(BisectContext &context, const GuiltyPass &pass);

extern const PassKnowledge GccPasses;
extern const PassKnowledge ClangPasses;
extern const FlagKnowledge GccFlags;
extern const FlagKnowledge ClangFlags;

const PassKnowledge &passKnowledge(const BisectContext &context);
const FlagKnowledge &flagKnowledge(Family family);
inline const FlagKnowledge &flagKnowledge(const BisectContext &context) {
  return flagKnowledge(context.divergence.cell.toolchain->family);
}

/// Bisects over the flags that `flagsAt` adds to the cell's.
Boundary bisectFlags(BisectContext &context, size_t last, const std::function<Args(size_t)> &flagsAt);

/// The step of the build that has to take `bad` for the cell to go wrong, while later ones take `good`.
size_t findGuiltyStep(BisectContext &context, const Args &good, const Args &bad);

/// The place that a line such as "f.c:3:9: remark: ..." starts with, if `marker` follows it.
std::optional<Location> diagnosticLocation(std::string_view line, std::string_view marker);

} // namespace wrongcode
