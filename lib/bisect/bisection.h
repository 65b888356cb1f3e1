#pragma once

#include "compare/divergence.h"
#include "compare/judgement.h"

namespace wrongcode {

struct GuiltyPass {
  std::string name; ///< The compiler's own.
  Words good;       ///< Added to the cell's flags: right.
  Words bad;        ///< Added to the cell's flags: wrong, and one step further than `good`.
  bool inBackEnd = false;
  size_t step = 0; ///< Of the build, at which the pass goes wrong: a source, or past the last the link.
};

struct Place {
  std::string symbol;   ///< Of the function that was being compiled.
  std::string compiled; ///< Its name.
  std::string function; ///< The one in the source that holds the loop, which may have been inlined.
  std::optional<Location> definition; ///< Of `function`.
  std::optional<Location> loop;
};

struct VersionResult {
  enum Answer : uint8_t { Good, Bad, Untested };

  const Toolchain *toolchain = nullptr;
  Answer answer = Untested;
  std::string reason{}; ///< Why it was not tested.
};

/// Lines that cure the cell when they are put in front of a function or a loop.
struct SourceWorkaround {
  std::string lines;
  Location before;
  std::string what; ///< "the function Pack::select", "the loop"
};

/// The fewest sources that have to be optimised for the cell to go wrong.
struct GuiltyFiles {
  std::vector<size_t> sources;
  Words names;
  size_t among = 0;
  size_t runs = 0; ///< Of the program, to get here: the cell's and the reference's too.
};

/// What has been established, and nothing else.
struct Bisection {
  std::optional<Judgement> judgement;
  std::optional<GuiltyFiles> files{};
  /// What the stages after the files worked on: of a project, only those are optimised. Its cell is the wrong
  /// side, even where that was the reference.
  std::optional<Divergence> searched{};
  std::optional<bool> repeats;
  std::optional<Words> minimalFlags;
  std::optional<Words> cures;
  std::optional<GuiltyPass> pass;
  std::optional<Place> place;
  std::optional<std::vector<VersionResult>> versions;
  std::optional<SourceWorkaround> workaround;
  std::vector<TextFile> dumps;
  Words notes;
  size_t builds = 0;
  Seconds took{};
  bool complete = false; ///< False after Ctrl-C.

  /// What the answers are about: `given`, but with its sides exchanged if the reference is the wrong one.
  [[nodiscard]] const Divergence &answeredFor(const Divergence &given) const {
    return judgement && judgement->referenceIsWrong ? *searched : given;
  }
};

/// Why a search cannot follow a divergence whose bisection says that it does not repeat.
std::string whyItDoesNotRepeat(const Divergence &divergence);

struct BisectOptions {
  std::vector<const Toolchain *> moreVersions{}; ///< Beyond those on the PATH.
  bool dumps = false;
  bool onlyFiles = false;
  bool onlyPassAndCures = false; ///< And the place; what the reducer needs.
  bool onlyPass = false;
  std::function<void(std::string_view activity, size_t builds)> progress{};
};

/// After Ctrl-C it returns what it has.
Bisection bisect(Workbench &bench, const Divergence &divergence, const BisectOptions &options);

} // namespace wrongcode
