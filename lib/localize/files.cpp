#include "localize/files.h"

#include "search/delta.h"

namespace wrongcode {

BuildConfig unoptimisedConfigOf(const Divergence &divergence) {
  if (divergence.reference.toolchain == divergence.cell.toolchain)
    return divergence.reference;
  BuildConfig config = divergence.cell;
  config.flags = unoptimisedFlags(config.flags);
  config.asBuilt = false;
  return config;
}

bool usesLto(const Divergence &divergence) {
  const auto hasLto = [](const Args &flags) { return hasFlagStarting(flags, "-flto"); };
  return hasLto(divergence.cell.flags + divergence.reference.flags) ||
         std::ranges::any_of(divergence.kernel.sources, hasLto, &Source::ownFlags);
}

bool canMixWithReference(Session &session, const Divergence &divergence) {
  const Toolchain &cell = *divergence.cell.toolchain;
  const Toolchain &reference = *divergence.reference.toolchain;
  if (!divergence.kernel.project || reference.family != cell.family ||
      !isOlderVersion(reference.version, cell.version) || usesLto(divergence))
    return false;
  // Versions differ in whether they make position-independent code by default.
  Kernel older = divergence.kernel;
  for (Source &source : older.sources)
    compileAs(source, divergence.reference);
  return buildKernel(session, older, divergence.cell).built();
}

BuildConfig goodSideOf(const Divergence &divergence) {
  return divergence.kernel.project && divergence.mixesWithReference ? divergence.reference
                                                                    : unoptimisedConfigOf(divergence);
}

bool agreesAsFarAsKnown(const Oracle &oracle, const CellResult &result) {
  const Divergence &divergence = oracle.divergence;
  const bool endsOtherwise = !divergence.isCrash() && divergence.result.difference->inEnding;
  return oracle.agrees(result) ||
         (endsOtherwise && result.outcome && result.outcome->ending == divergence.expected->ending);
}

Kernel optimisingOnly(const Divergence &divergence, const std::vector<size_t> &sources) {
  Kernel mixed = divergence.kernel;
  for (size_t i = 0; i < mixed.sources.size(); ++i)
    if (!std::ranges::binary_search(sources, i))
      compileAs(mixed.sources[i], goodSideOf(divergence));
  return mixed;
}

std::optional<GuiltyFiles> findFiles(Oracle &oracle, Strings &notes) {
  const Divergence &divergence = oracle.divergence;
  const std::vector<Source> &sources = divergence.kernel.sources;
  const std::vector<size_t> suspects = sourcesCompiled(divergence.kernel);
  std::map<Subset, Answer> answers = {{wholeList(suspects.size()), Answer::Bad}};
  const auto testOptimising = [&](const Subset &chosen) {
    const auto [entry, isNew] = answers.emplace(chosen, Answer::Good);
    if (!isNew)
      return entry->second;
    const CellResult result = oracle.run(optimisingOnly(divergence, pick(suspects, chosen)), divergence.cell);
    return entry->second = agreesAsFarAsKnown(oracle, result) ? Answer::Good : oracle.classify(result);
  };
  // One at a time, for that takes the fewest runs.
  const Subset cause = pick(suspects, findCause(suspects.size(), testOptimising, 1).value());
  if (answers.at({}) != Answer::Good) {
    notes.emplace_back(
        "No file is guilty: with every one compiled as for the reference, the link alone makes it "
        "differ, or the result varies by itself.");
    return std::nullopt;
  }
  // The whole list was run as the cell; beside it go the reference and a project's survey.
  GuiltyFiles files{cause, {}, sources.size(), answers.size() + (divergence.kernel.project ? 2 : 1)};
  for (const size_t i : cause)
    addOnce(files.names, reportedName(divergence.kernel, sources[i]));
  return files;
}

} // namespace wrongcode
