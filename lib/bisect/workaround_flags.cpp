#include "bisect/stages.h"
#include "search/delta.h"
#include "support/shell.h"

namespace wrongcode {
namespace {

/// For each of the flags that has one, the flag that takes it back.
Args opposites(const Args &flags) {
  Strings found;
  for (const Flag &flag : groupFlags(flags)) {
    const std::string &word = flag[0];
    if (word.starts_with("-ffp-contract=") && !disablesAssumption(flag))
      found.emplace_back("-ffp-contract=off");
    else if (word.starts_with("-flto"))
      found.emplace_back("-fno-lto");
    else if (flag.size() > 1 || hasText(word, "=") || disablesAssumption(flag))
      continue;
    else if (word.starts_with("-fno-"))
      found.push_back("-f" + word.substr(5));
    else if (word.starts_with("-f") || (word.starts_with("-m") && !word.starts_with("-mno-")))
      found.push_back(word.substr(0, 2) + "no-" + word.substr(2));
  }
  return found;
}

/// For a fault whose kind has no flag, or where that does not work.
Args flagsDisablingAssumptions() {
  return {"-fno-strict-aliasing", "-fwrapv",           "-fno-delete-null-pointer-checks",
          "-fno-lifetime-dse",    "-fno-finite-loops", "-fno-aggressive-loop-optimizations",
          "-ffp-contract=off",    "-fno-fast-math"};
}

/// Takes back all that the level turns on, and looks for one flag that does as much.
Args searchWholeLevel(BisectContext &context) {
  const Args levels =
      filterFlags(context.divergence.cell.flags, [](const Flag &flag) { return flag[0].starts_with("-O"); });
  const Strings candidates =
      levels.empty() ? Strings()
                     : opposites(flagKnowledge(context).levelDifference(context, "-O0", levels.back()));
  const auto workaroundFlags = [&](const Subset &subset) {
    return context.test(context.adding(pick(candidates, subset))) == Answer::Good ? Answer::Bad
                                                                                  : Answer::Good;
  };
  const auto needed = findCause(candidates.size(), workaroundFlags, context.width());
  return needed && needed->size() == 1 ? pick(candidates, *needed) : Strings();
}

} // namespace

Strings flagsThatWork(BisectContext &context, const Strings &candidates) {
  const Toolchain &toolchain = *context.divergence.cell.toolchain;
  const Language language = linkLanguage(context.divergence.kernel.sources);
  Strings distinct;
  for (const std::string &candidate : candidates)
    addOnce(distinct, candidate);
  std::vector<Answer> answers(distinct.size(), Answer::CannotTell);
  context.session.executor.forEach(distinct.size(), [&](size_t i) {
    const BuildConfig config = context.adding(splitWords(distinct[i]));
    if (context.session.builder.rejection(toolchain, language, splitWords(distinct[i])).empty() &&
        context.test(config) == Answer::Good && context.repeats(config, Answer::Good, 3))
      answers[i] = Answer::Good;
  });
  Args workaroundFlags;
  for (size_t i = 0; i < distinct.size(); ++i)
    if (answers[i] == Answer::Good)
      workaroundFlags.push_back(distinct[i]);
  return workaroundFlags;
}

Args findWorkaroundFlags(BisectContext &context, const Bisection &found) {
  const WorkaroundCandidates ofPass =
      found.pass ? flagKnowledge(context).workaroundsFor(context, found.pass->name) : WorkaroundCandidates();
  const auto kind = found.triage->kind;
  Args disablingFlags = flagsThatWork(context, kind ? infoOf(*kind).disablingFlags : Args());
  if (disablingFlags.empty())
    disablingFlags = flagsDisablingAssumptions();
  const std::string ofCulprit = found.pass && found.pass->role ? found.pass->role->flag : "";
  Args workaroundFlags =
      flagsThatWork(context, (liesWithProgram(found) ? disablingFlags : Args()) +
                                 (ofCulprit.empty() ? Args() : Args{ofCulprit}) + ofPass.own +
                                 ofPass.prerequisites + opposites(found.minimalFlags.value_or(Args())));
  if (workaroundFlags.empty())
    workaroundFlags = flagsThatWork(context, searchWholeLevel(context));
  if (workaroundFlags.empty() && !found.pass)
    workaroundFlags = flagsThatWork(context, disablingFlags);
  // A limit would turn off all that follows, in every function.
  if (workaroundFlags.empty() && found.pass && found.pass->good.size() == 1 && found.pass->bad.empty())
    workaroundFlags = {shellJoin(found.pass->good)};
  return workaroundFlags;
}

} // namespace wrongcode
