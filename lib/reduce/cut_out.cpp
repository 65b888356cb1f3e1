// Replaces all that leads to the guilty function by a replay of one call.
#include "oracle/oracle.h"
#include "reduce/context.h"
#include "support/log.h"
#include "triage/triage.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Without initialisers, which later passes shorten with ease.
size_t tokensOfCode(const ReduceContext &context, Candidate candidate) {
  for (size_t source = 0; source < candidate.sources.size(); ++source)
    for (const char *pass : {"unreferenced", "data"})
      if (const auto edits = context.edits(candidate, source, pass, false))
        candidate = candidate.with(source, applyEdits(candidate.text(source), *edits));
  return candidate.tokens();
}

std::optional<Candidate> replayOfCandidate(const ReduceContext &context, const Candidate &candidate) {
  Session &session = context.checkers.session;
  const fs::path folder = session.executor.lastingFolder();
  std::vector<fs::path> files;
  for (const Source &source : candidate.sources)
    writeFile(files.emplace_back(folder / source.path), *source.text);
  const Divergence variant = withFiles(variantOf(context.original, candidate), files);
  const auto found = Oracle(session, variant, Patience::Search).findAnyDivergence();
  const auto replay = found ? replayOf(context.checkers, *found) : std::nullopt;
  if (!replay)
    return std::nullopt;
  Candidate cut{.searchFlags = candidate.searchFlags, .needsInputs = false};
  for (const Source &source : replay->kernel.sources)
    cut.sources.push_back(candidateSource(cut.sources.size(), source.language, readSource(source.path)));
  return cut;
}

} // namespace

void cutOut(ReduceContext &context) {
  const Candidate candidate = context.history.current();
  context.history.requireTime();
  const auto cut = replayOfCandidate(context, candidate);
  if (!cut)
    return;
  const size_t before = tokensOfCode(context, candidate);
  const size_t after = tokensOfCode(context, *cut);
  logDetail(
      fmt::format("reduce: a replay has {} tokens, {} of code in place of {}", cut->tokens(), after, before));
  // Recorded data is harder to read than the code that made it.
  if (after * 10 <= before * 9 && cut->tokens() <= 2 * candidate.tokens())
    context.history.offer(*cut);
}

} // namespace wrongcode
