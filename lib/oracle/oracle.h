// "Is this variant still wrong in the same way?", for triage, bisect, reduce and hunt.
// A variant that does not build, or whose emulator crashes, is neither right nor wrong.
#pragma once

#include "compare/divergence.h"
#include "oracle/runner.h"
#include "search/answer.h"

namespace wrongcode {

/// How long a variant may run. That depends on what a mistaken time-out costs.
enum class Patience : uint8_t {
  Full,      ///< It could change a verdict.
  Search,    ///< It costs a search one answer, and many variants may hang.
  Candidate, ///< It costs a reduction one edit, and many edits make a loop endless.
};

/// What it takes for a wrong result to be the original's.
enum class Likeness : uint8_t {
  SameOutcome,
  SameEnding,
  AnySignal, ///< The same, but one signal is as good as another: which one may vary with the layout of memory.
  AnyEnding, ///< Damaged memory ends a program in many ways.
};

/// For a variant of the divergence, where the user's options allow `limit`.
Seconds timeLimitOf(Patience patience, const Divergence &divergence, Seconds limit);

/// Measures an intermittent failure until `runsPerTrial` can be set. False if it is too rare to follow.
bool measureRarity(Session &session, Divergence &divergence);

/// Safe to call from any number of threads.
class Oracle {
public:
  struct Endings {
    Ending reference;
    Ending cell;
  };

  Oracle(Session &session, const Divergence &divergence, Patience patience)
      : Oracle(runnerIn(session), divergence, patience) {}
  Oracle(std::unique_ptr<VariantRunner> runner, const Divergence &divergence, Patience patience)
      : divergence(divergence), runner(std::move(runner)), patience(patience) {}

  // The same program, built in another way.

  /// Good if it agrees with the reference, and Bad if it goes wrong as the cell does.
  Answer test(const BuildConfig &config) { return test(divergence.kernel, config); }
  Answer test(const Kernel &kernel, const BuildConfig &config) { return classify(run(kernel, config)); }

  /// A rare failure gets as many runs as it takes to show; the result is the first that differs.
  CellResult run(const Kernel &kernel, const BuildConfig &config) {
    return runAgainst(divergence, kernel, config);
  }
  [[nodiscard]] Answer classify(const CellResult &result) const;
  [[nodiscard]] bool agrees(const CellResult &result) const;

  /// Whether further runs, as many as are quick, all give this answer.
  bool repeats(BuildConfig config, Answer answer, size_t mostRuns);

  /// Whether two builds agree with each other.
  bool agree(const BuildConfig &one, const BuildConfig &other);

  // Another program, which has a reference of its own.

  /// The variant with its results, if it diverges as the original does; or, given `endings`, with those.
  std::optional<Divergence> reproduce(Divergence variant, std::optional<Endings> endings = {});

  /// Whether this build of a reproduced variant agrees with its reference.
  bool agrees(const Divergence &variant, const BuildConfig &config);

  /// Runs one side, so that `reproduce` finds it done.
  void prefetch(const Divergence &variant, const BuildConfig &config);

  /// For a divergence that has no results yet: the same with them, if it goes wrong in any way.
  std::optional<Divergence> findAnyDivergence();

  const Divergence &divergence;
  Likeness likeness = Likeness::SameEnding;
  std::function<void(const Kernel &, const BuildConfig &, const CellResult &)> onTrial;

private:
  CellResult runOnce(const Divergence &timed, const Kernel &kernel, BuildConfig config);
  CellResult runAgainst(const Divergence &variant, const Kernel &kernel, const BuildConfig &config);
  [[nodiscard]] BuildConfig withTimeLimit(const Divergence &timed, const Kernel &kernel,
                                          BuildConfig config) const;

  std::unique_ptr<VariantRunner> runner;
  Patience patience;
};

} // namespace wrongcode
