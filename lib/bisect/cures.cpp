#include "bisect/stages.h"
#include "search/delta.h"
#include "support/shell.h"

namespace wrongcode {
namespace {

/// For each of the flags that has one, the flag that takes it back.
Words opposites(const Words &flags) {
  Words found;
  for (const Flag &flag : groupFlags(flags)) {
    const std::string &word = flag[0];
    if (word.starts_with("-ffp-contract=") && !withdrawsAssumption(flag))
      found.emplace_back("-ffp-contract=off");
    else if (word.starts_with("-flto"))
      found.emplace_back("-fno-lto");
    else if (flag.size() > 1 || hasText(word, "=") || withdrawsAssumption(flag))
      continue;
    else if (word.starts_with("-fno-"))
      found.push_back("-f" + word.substr(5));
    else if (word.starts_with("-f") || (word.starts_with("-m") && !word.starts_with("-mno-")))
      found.push_back(word.substr(0, 2) + "no-" + word.substr(2));
  }
  return found;
}

/// What takes away the assumption or the licence that a verdict names.
Words withdrawalsFor(const std::string &kind) {
  static const std::map<std::string, Words> table = {
      {"strict-aliasing", {"-fno-strict-aliasing"}},
      {"signed-overflow", {"-fwrapv"}},
      {"fortify-abort", {"-U_FORTIFY_SOURCE"}},
      {"fma-contraction", {"-ffp-contract=off", "-mno-fma"}},
      {"fast-math-reassociation", {"-fno-associative-math", "-fno-fast-math"}},
      {"finite-math-only", {"-fno-finite-math-only", "-fno-fast-math"}},
      {"rounding-mode", {"-frounding-math"}}};
  const auto entry = table.find(kind);
  return entry != table.end()
             ? entry->second
             : Words{"-fno-strict-aliasing", "-fwrapv",           "-fno-delete-null-pointer-checks",
                     "-fno-lifetime-dse",    "-fno-finite-loops", "-fno-aggressive-loop-optimizations",
                     "-ffp-contract=off",    "-fno-fast-math"};
}

Words thoseThatCure(Prober &prober, const Words &candidates) {
  const Toolchain &toolchain = *prober.divergence.cell.toolchain;
  const Language language = linkLanguage(prober.divergence.kernel.sources);
  Words distinct;
  for (const std::string &candidate : candidates)
    addOnce(distinct, candidate);
  std::vector<Answer> answers(distinct.size(), Answer::CannotTell);
  prober.bench.executor.forEach(distinct.size(), [&](size_t i) {
    const Setup setup = prober.adding(splitWords(distinct[i]));
    if (prober.bench.builder.rejection(toolchain, language, splitWords(distinct[i])).empty() &&
        prober.test(setup) == Answer::Good && prober.repeats(setup, Answer::Good, 3))
      answers[i] = Answer::Good;
  });
  Words cures;
  for (size_t i = 0; i < distinct.size(); ++i)
    if (answers[i] == Answer::Good)
      cures.push_back(distinct[i]);
  return cures;
}

/// Takes back all that the level turns on, and looks for one flag that does as much.
Words searchWholeLevel(Prober &prober) {
  const Words levels =
      filterFlags(prober.divergence.cell.flags, [](const Flag &flag) { return flag[0].starts_with("-O"); });
  const Words candidates =
      levels.empty() ? Words()
                     : opposites(flagKnowledge(prober).levelDifference(prober, "-O0", levels.back()));
  const auto cures = [&](const Subset &subset) {
    return prober.test(prober.adding(pick(candidates, subset))) == Answer::Good ? Answer::Bad : Answer::Good;
  };
  const auto needed = findCause(candidates.size(), cures, prober.width());
  return needed && needed->size() == 1 ? pick(candidates, *needed) : Words();
}

} // namespace

Words findCures(Prober &prober, const Bisection &found) {
  const CureCandidates ofPass =
      found.pass ? flagKnowledge(prober).curesFor(prober, found.pass->name) : CureCandidates();
  const Words withdrawals = withdrawalsFor(found.judgement->kind.value_or(""));
  Words cures =
      thoseThatCure(prober, (liesWithProgram(found) ? withdrawals : Words()) + ofPass.own +
                                ofPass.prerequisites + opposites(found.minimalFlags.value_or(Words())));
  if (cures.empty())
    cures = thoseThatCure(prober, searchWholeLevel(prober));
  if (cures.empty() && !found.pass)
    cures = thoseThatCure(prober, withdrawals);
  // A limit would turn off all that follows, in every function.
  if (cures.empty() && found.pass && found.pass->good.size() == 1 && found.pass->bad.empty())
    cures = {shellJoin(found.pass->good)};
  return cures;
}

} // namespace wrongcode
