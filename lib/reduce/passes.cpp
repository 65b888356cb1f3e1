#include "reduce/passes.h"

#include "search/delta.h"
#include "support/log.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Past this, most edits are swept away with others, and parsing each by itself would be wasted.
constexpr size_t MostTokensOfSmallCandidate = 2000;

/// Nearly all that these propose is harmless, and some of it only together with the rest.
bool isSweeping(std::string_view pass) {
  constexpr std::array sweeping = {"conditionals", "directives", "macros", "unreached", "unreferenced",
                                   "library",      "includes",   "ranges", "vectors"};
  return contains(sweeping, pass);
}

/// These make way for others.
bool mayGrow(std::string_view pass) {
  return pass == "macros" || pass == "library" || pass == "unreached" || pass == "ranges" ||
         pass == "vectors";
}

/// The harmless edits together, and then each other by itself: those that take away most come first.
std::vector<Subset> firstChunks(std::string_view text, const std::vector<TextEdit> &edits) {
  Subset harmless;
  std::multimap<ptrdiff_t, size_t> byGrowth;
  for (size_t i = 0; i < edits.size(); ++i) {
    ptrdiff_t growth = 0;
    for (const Splice &splice : edits[i].splices)
      growth += static_cast<ptrdiff_t>(countTokens(splice.text) -
                                       countTokens(text.substr(splice.begin, splice.end - splice.begin)));
    if (edits[i].harmless)
      harmless.push_back(i);
    else
      byGrowth.emplace(growth, i);
  }
  std::vector<Subset> chunks(harmless.empty() ? 0 : 1, harmless);
  for (const auto &[growth, index] : byGrowth)
    chunks.push_back({index});
  return chunks;
}

} // namespace

bool PassRunner::run(std::string_view pass) {
  bool changed = false;
  try {
    for (size_t source = 0; source < context.history.current().sources.size(); ++source)
      changed |= runOn(source, pass);
  } catch (const RolledBack &) {
    return true;
  }
  return changed;
}

bool PassRunner::runUnchecked(const Args &passes) {
  Candidate candidate = context.history.current();
  for (size_t source = 0; source < candidate.sources.size(); ++source)
    for (const std::string &pass : passes) {
      context.history.requireTime();
      if (const auto edits = context.edits(candidate, source, pass, false))
        candidate = candidate.with(source, applyEdits(candidate.text(source), *edits));
    }
  const bool allowed = context.history.offer(candidate);
  logDetail(fmt::format("reduce: {}: {} tokens, {}", join(passes, ", "), candidate.tokens(),
                        allowed ? "kept" : "refused"));
  return allowed;
}

bool PassRunner::forgetFailures() {
  failed.clear();
  fruitless.clear();
  return std::exchange(passedOver, false);
}

bool PassRunner::runOn(size_t source, std::string_view pass) {
  ReductionHistory &history = context.history;
  const Candidate start = history.current();
  const std::string &text = start.text(source);
  const std::string job = fmt::format("{} {}", pass, source);
  if (fruitless[job] == start.key())
    return false;
  history.requireTime();
  const auto began = Clock::now();
  const size_t trialsBefore = history.trials();
  std::vector<TextEdit> edits = proposals(source, pass);

  passedOver |= std::erase_if(edits, [&](const TextEdit &edit) {
                  return failed.contains(signatureOf(text, edit));
                }) > 0;

  const Subset all = wholeList(edits.size());
  const auto candidateWithout = [&](const Subset &undone) {
    Subset done;
    std::ranges::set_difference(all, undone, std::back_inserter(done));
    return start.with(source, applyEdits(text, pick(edits, done)));
  };
  const auto isNew = [&](const Candidate &candidate) { return candidate.key() != history.current().key(); };
  const auto test = [&](const Subset &undone) {
    const Candidate candidate = candidateWithout(undone);
    const bool fits = mayGrow(pass) || candidate.tokens() <= history.current().tokens();
    return !isNew(candidate) || (fits && history.allows(candidate, undone.empty())) ? Answer::Bad
                                                                                    : Answer::Good;
  };
  const auto onSmaller = [&](const Subset &undone) {
    if (Candidate candidate = candidateWithout(undone); isNew(candidate))
      history.accept(std::move(candidate));
  };
  const bool allTogether = isSweeping(pass) || start.tokens() > MostTokensOfSmallCandidate;
  for (const size_t undone : shrink(all, test, history.width, onSmaller,
                                    allTogether ? std::vector<Subset>() : firstChunks(text, edits)))
    if (pass != "directives") // what keeps a header is elsewhere in the text
      failed.insert(signatureOf(text, edits[undone]));

  logDetail(fmt::format("reduce: {}: {}, {}, {} to {} tokens, {:.1f} s", pass, counted(edits.size(), "edit"),
                        counted(history.trials() - trialsBefore, "trial"), start.tokens(),
                        history.current().tokens(), Seconds(Clock::now() - began).count()));
  if (!isNew(start))
    fruitless[job] = start.key();
  return isNew(start);
}

std::vector<TextEdit> PassRunner::proposals(size_t source, std::string_view pass) {
  const Candidate &candidate = context.history.current();
  const bool mustParse = !isSweeping(pass) && candidate.tokens() <= MostTokensOfSmallCandidate;
  const auto edits = context.edits(candidate, source, pass, mustParse);
  if (edits)
    return pass == "unreached" ? onlyUnreached(source, *edits) : *edits;
  if (!context.history.verify(CheckLevel::Usual)) // a step that only GCC accepts
    throw RolledBack();
  if (!hasText(pass, "statements"))
    return {};
  unreadable = true;
  return droppingLines(candidate.text(source));
}

std::vector<TextEdit> PassRunner::onlyUnreached(size_t source, const std::vector<TextEdit> &edits) {
  const Candidate &candidate = context.history.current();
  if (edits.empty() || context.original.isCrash())
    return {};
  std::vector<TextEdit> probes;
  for (const TextEdit &edit : edits) {
    const size_t place = edit.unlessReached.value();
    probes.push_back({{{place, place, fmt::format("wrongcode_reached({});", probes.size())}}});
  }
  const Candidate probed = candidate.with(source, probeDeclarations(candidate.sources[source].language) +
                                                      applyEdits(candidate.text(source), probes));
  const auto lines =
      context.probe(probed, variantOf(context.original, candidate).reference, "wrongcode-reached ");
  const std::set<std::string> reached =
      lines ? std::set(lines->begin(), lines->end()) : std::set<std::string>();
  std::vector<TextEdit> unreached;
  for (size_t i = 0; lines && i < edits.size(); ++i)
    if (!reached.contains(std::to_string(i)))
      unreached.push_back(edits[i]);
  return unreached;
}

} // namespace wrongcode
