#include "bisect/stages.h"
#include "search/delta.h"
#include "toolchain/target.h"

#include <array>

namespace wrongcode {
namespace {

using Flags = std::vector<Flag>;

Args flattened(const Flags &flags) {
  Args words;
  for (const Flag &flag : flags)
    append(words, flag);
  return words;
}

bool isLevel(const Flag &flag) { return flag[0].starts_with("-O"); }
bool isMachineFlag(const Flag &flag) { return flag[0].starts_with("-m") && !isOptimisation(flag); }

/// What a flag is short for. The compiler may not know every part, and then no part is used.
Strings partsOf(const std::string &flag) {
  const Args unsafe = {"-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math", "-freciprocal-math"};
  if (flag == "-ffast-math")
    return unsafe + Args{"-ffinite-math-only", "-fno-math-errno", "-funsafe-math-optimizations"};
  if (flag == "-ftree-vectorize")
    return {"-ftree-loop-vectorize", "-ftree-slp-vectorize"};
  return flag == "-funsafe-math-optimizations" ? unsafe : Args();
}

class FlagSearch {
public:
  FlagSearch(BisectContext &context, const Bisection &found) : context(context) {
    for (const Flag &flag : groupFlags(context.divergence.cell.flags))
      if (isLevel(flag))
        level = flag[0];
      else if (disablesAssumption(flag) ||
               !(isOptimisation(flag) || isMachineFlag(flag) || flag[0].starts_with("-f")))
        append(fixed, flag);
      else
        (isOptimisation(flag) ? optimising : others).push_back(flag);
    if (level == "-Ofast") {
      const Flags spelled = groupFlags(Args{"-ffast-math"} + flattened(optimising));
      if (test("-O3", spelled, others) == Answer::Bad)
        std::tie(level, optimising) = std::pair("-O3", spelled);
    }
    if (found.pass)
      for (const std::string &flag : flagKnowledge(context).workaroundsFor(context, found.pass->name).own)
        likely.push_back(replaceAll(flag, "-fno-", "-f"));
    append(likely, {"-fstrict-aliasing", "-fvect-cost-model", "-finline"});
  }

  Strings minimise() {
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
  [[nodiscard]] Args whole(const std::string &atLevel, const Flags &first, const Flags &second) const {
    return (atLevel.empty() ? Strings() : Strings{atLevel}) + flattened(first) + flattened(second) + fixed;
  }

  /// A flag that does not optimise may change what the program means, and then the reference changes too.
  Answer test(const std::string &atLevel, const Flags &first, const Flags &second) {
    const Answer answer = context.test(context.with(whole(atLevel, first, second)));
    if (answer != Answer::Bad || second == others || context.divergence.isCrash())
      return answer;
    BuildConfig reference = context.divergence.reference;
    reference.flags = filterFlags(reference.flags, isOptimisation) + flattened(second) +
                      filterFlags(fixed, std::not_fn(isOptimisation));
    return context.test(reference) == Answer::Good ? Answer::Bad : Answer::CannotTell;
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
              count, [&](const Subset &subset) { return testKept(chosen(subset)); }, context.width()))
        return chosen(*cause);
    return std::nullopt;
  }

  std::optional<Flags> keepOptimising(const std::string &atLevel, const Flags &flags) {
    return keepNeeded(flags, [&](const Flags &kept) { return test(atLevel, kept, others); });
  }

  /// -O0 with all of a level's flags does next to nothing, so -O1 is the lowest.
  void lowerLevel() {
    constexpr std::array aboveTwo = {"-O3", "-O4", "-Ofast", "-Os", "-Oz"};
    Args lower = contains(aboveTwo, level) ? Args{"-O1", "-O2"} : Args();
    if (level == "-O2")
      lower = {"-O1"};
    for (const std::string &candidate : lower) {
      const Flags opened = groupFlags(flagKnowledge(context).levelDifference(context, candidate, level) +
                                      flattened(optimising));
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
    const Toolchain &toolchain = *context.divergence.cell.toolchain;
    Flags rest = others;
    if (std::erase_if(rest, [](const Flag &flag) { return namesCpu(flag[0]); }) == 0)
      return;
    const TargetInfo &target = targetInfo(toolchain.target);
    const FlagFacts &facts = context.session.builder.facts(
        toolchain, linkLanguage(context.divergence.kernel.sources), flattened(others));
    Strings features;
    for (const auto &[name, macro] : target.features)
      if (facts.defines(macro))
        features.push_back(name);
    const auto withFeatures = [&](const Subset &subset) {
      return groupFlags((subset.empty() ? Args() : target.flagsEnabling(pick(features, subset))) +
                        flattened(rest));
    };
    const auto cause = findCause(
        features.size(), [&](const Subset &subset) { return test(level, optimising, withFeatures(subset)); },
        context.width());
    if (cause && cause->size() <= mostFeatures)
      others = withFeatures(*cause);
  }

  BisectContext &context;
  std::string level;
  Flags optimising;
  Flags others; ///< Those for the target and the language.
  Strings fixed;
  Strings likely;
};

} // namespace

Args findMinimalFlags(BisectContext &context, const Bisection &found) {
  return FlagSearch(context, found).minimise();
}

} // namespace wrongcode
