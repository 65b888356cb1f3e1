#pragma once

#include "bisect/bisection.h"
#include "bisect/prober.h"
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
  std::optional<GuiltyPass> (*find)(Prober &, Words &notes);
  PassTrace (*trace)(Prober &, const GuiltyPass &);
  PassDumps (*dumps)(Prober &, const GuiltyPass &, const std::string &symbol);
};

/// Flags that may cure a fault of one pass, the narrowest first.
struct CureCandidates {
  Words own;
  Words prerequisites;
};

/// What the flags and the source annotations of one family mean.
struct FlagKnowledge {
  /// The flags that, added to the level `lower`, come nearest to `level`.
  Words (*levelDifference)(Prober &, const std::string &lower, const std::string &level);
  CureCandidates (*curesFor)(const Prober &, const std::string &pass);
  /// A preprocessor condition that holds for these major versions.
  std::string (*versionGuard)(const Words &majors);
  /// What keeps the pass off the next loop; empty if nothing does.
  std::string (*loopPragma)(const std::string &pass);
  /// What may do on one function what these flags do on all, the narrowest first.
  Words (*functionAttributes)(const Words &cures);
};

extern const PassKnowledge GccPasses;
extern const PassKnowledge ClangPasses;
extern const FlagKnowledge GccFlags;
extern const FlagKnowledge ClangFlags;

const PassKnowledge &passKnowledge(const Prober &prober);
const FlagKnowledge &flagKnowledge(const Prober &prober);

/// Bisects over the flags that `flagsAt` adds to the cell's.
Boundary bisectFlags(Prober &prober, size_t last, const std::function<Words(size_t)> &flagsAt);

/// The step of the build that has to take `bad` for the cell to go wrong, while later ones take `good`.
size_t findGuiltyStep(Prober &prober, const Words &good, const Words &bad);

/// The place that a line such as "f.c:3:9: remark: ..." starts with, if `marker` follows it.
std::optional<Location> diagnosticPlace(std::string_view line, std::string_view marker);

} // namespace wrongcode
