#include "bisect/features.h"
#include "bisect/stages.h"
#include "search/delta.h"

#include <array>

namespace wrongcode {
namespace {

using Flags = std::vector<Flag>;

Words flattened(const Flags &flags) {
  Words words;
  for (const Flag &flag : flags)
    append(words, flag);
  return words;
}

bool isLevel(const Flag &flag) { return flag[0].starts_with("-O"); }
bool isMachineFlag(const Flag &flag) { return flag[0].starts_with("-m") && !isOptimisation(flag); }

/// What a flag is short for. The compiler may not know every part, and then no part is used.
Words partsOf(const std::string &flag) {
  const Words unsafe = {"-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math", "-freciprocal-math"};
  if (flag == "-ffast-math")
    return unsafe + Words{"-ffinite-math-only", "-fno-math-errno", "-funsafe-math-optimizations"};
  if (flag == "-ftree-vectorize")
    return {"-ftree-loop-vectorize", "-ftree-slp-vectorize"};
  return flag == "-funsafe-math-optimizations" ? unsafe : Words();
}

class FlagSearch {
public:
  FlagSearch(Prober &prober, const Bisection &found) : prober(prober) {
    for (const Flag &flag : groupFlags(prober.divergence.cell.flags))
      if (isLevel(flag))
        level = flag[0];
      else if (withdrawsAssumption(flag) ||
               !(isOptimisation(flag) || isMachineFlag(flag) || flag[0].starts_with("-f")))
        append(fixed, flag);
      else
        (isOptimisation(flag) ? optimising : others).push_back(flag);
    if (level == "-Ofast") {
      const Flags spelled = groupFlags(Words{"-ffast-math"} + flattened(optimising));
      if (test("-O3", spelled, others) == Answer::Bad)
        std::tie(level, optimising) = std::pair("-O3", spelled);
    }
    if (found.pass)
      for (const std::string &cure : flagKnowledge(prober).curesFor(prober, found.pass->name).own)
        likely.push_back(replaceAll(cure, "-fno-", "-f"));
    append(likely, {"-fstrict-aliasing", "-fvect-cost-model", "-finline"});
  }

  Words minimise() {
    lowerLevel();
    openShorthands();
    narrowTarget();
    // A flag may have become spare since it was kept.
    for (size_t before = SIZE_MAX; optimising.size() + others.size() < before;) {
      before = optimising.size() + others.size();
      others = keepNeeded(others, [&](const Flags &kept) {
                 return test(level, optimising, kept);
               }).value_or(others);
      optimising = keepOptimising(level, optimising).value_or(optimising);
    }
    return whole(level, optimising, others);
  }

private:
  [[nodiscard]] Words whole(const std::string &atLevel, const Flags &first, const Flags &second) const {
    return (atLevel.empty() ? Words() : Words{atLevel}) + flattened(first) + flattened(second) + fixed;
  }

  /// A flag that does not optimise may change what the program means, and then the reference changes too.
  Answer test(const std::string &atLevel, const Flags &first, const Flags &second) {
    const Answer answer = prober.test(prober.with(whole(atLevel, first, second)));
    if (answer != Answer::Bad || second == others || prober.divergence.isCrash())
      return answer;
    Setup reference = prober.divergence.reference;
    reference.flags = filterFlags(reference.flags, isOptimisation) + flattened(second) +
                      filterFlags(fixed, std::not_fn(isOptimisation));
    return prober.test(reference) == Answer::Good ? Answer::Bad : Answer::CannotTell;
  }

  /// Likely flags are tried first, but a list keeps its order, for a later flag overrides an earlier one.
  std::optional<Flags> keepNeeded(const Flags &flags, const std::function<Answer(const Flags &)> &testKept) {
    Subset order = wholeList(flags.size());
    const auto unlikely =
        std::ranges::stable_partition(order, [&](size_t i) { return startsWithAny(flags[i][0], likely); });
    const auto chosen = [&](const Subset &subset) {
      Subset indexes = pick(order, subset);
      std::ranges::sort(indexes);
      return pick(flags, indexes);
    };
    // One flag may show what it hides among others.
    for (const Flag &flag : flags)
      if (contains(likely, flag[0]) && testKept({flag}) == Answer::Bad)
        return testKept({}) == Answer::Bad ? Flags() : Flags{flag};
    for (const size_t count : {flags.size() - unlikely.size(), flags.size()})
      if (const auto cause = findCause(
              count, [&](const Subset &subset) { return testKept(chosen(subset)); }, prober.width()))
        return chosen(*cause);
    return std::nullopt;
  }

  std::optional<Flags> keepOptimising(const std::string &atLevel, const Flags &flags) {
    return keepNeeded(flags, [&](const Flags &kept) { return test(atLevel, kept, others); });
  }

  /// -O0 with all of a level's flags does next to nothing, so -O1 is the lowest.
  void lowerLevel() {
    constexpr std::array aboveTwo = {"-O3", "-O4", "-Ofast", "-Os", "-Oz"};
    Words lower = contains(aboveTwo, level) ? Words{"-O1", "-O2"} : Words();
    if (level == "-O2")
      lower = {"-O1"};
    for (const std::string &candidate : lower) {
      const Flags opened =
          groupFlags(flagKnowledge(prober).levelDifference(prober, candidate, level) + flattened(optimising));
      if (const auto needed = keepOptimising(candidate, opened)) {
        std::tie(level, optimising) = std::tie(candidate, *needed);
        return;
      }
    }
    optimising = keepOptimising(level, optimising).value_or(optimising);
  }

  void openShorthands() {
    for (const Flag &shorthand : Flags(optimising)) {
      const auto replacedBy = [&](const Flags &parts) {
        Flags flags;
        for (const Flag &flag : optimising)
          append(flags, flag == shorthand ? parts : Flags{flag});
        return flags;
      };
      const Flags parts = groupFlags(partsOf(shorthand[0]));
      const auto needed = parts.empty() ? std::nullopt : keepNeeded(parts, [&](const Flags &kept) {
        return test(level, replacedBy(kept), others);
      });
      if (needed && needed->size() < parts.size())
        optimising = replacedBy(*needed);
    }
  }

  void narrowTarget() {
    constexpr size_t mostFeatures = 3; // more say less than the name of a CPU
    const Toolchain &toolchain = *prober.divergence.cell.toolchain;
    Flags rest = others;
    if (std::erase_if(rest, [](const Flag &flag) {
          return flag[0].starts_with("-march=") || flag[0].starts_with("-mcpu=");
        }) == 0)
      return;
    const Words features = featuresOf(
        toolchain.target, prober.bench.builder.facts(
                              toolchain, linkLanguage(prober.divergence.kernel.sources), flattened(others)));
    const auto withFeatures = [&](const Subset &subset) {
      return groupFlags(flagsEnabling(toolchain.target, pick(features, subset)) + flattened(rest));
    };
    const auto cause = findCause(
        features.size(), [&](const Subset &subset) { return test(level, optimising, withFeatures(subset)); },
        prober.width());
    if (cause && cause->size() <= mostFeatures)
      others = withFeatures(*cause);
  }

  Prober &prober;
  std::string level;
  Flags optimising;
  Flags others; ///< Those for the target and the language.
  Words fixed;
  Words likely;
};

} // namespace

Words findMinimalFlags(Prober &prober, const Bisection &found) {
  return FlagSearch(prober, found).minimise();
}

} // namespace wrongcode
