#include "reduce/passes.h"

#include "search/delta.h"
#include "support/log.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Past this, most edits are swept away with others, and parsing each by itself would be wasted.
constexpr size_t MostTokensOfSmallDraft = 2000;

/// Nearly all that these propose is harmless, and some of it only together with the rest.
bool isSweeping(std::string_view pass) {
  constexpr std::array sweeping = {"conditionals", "directives", "macros",   "unreached",
                                   "unreferenced", "library",    "includes", "ranges"};
  return contains(sweeping, pass);
}

/// These make way for others.
bool mayGrow(std::string_view pass) {
  return pass == "macros" || pass == "library" || pass == "unreached" || pass == "ranges";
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
    for (size_t source = 0; source < shop.keeper.current().sources.size(); ++source)
      changed |= runOn(source, pass);
  } catch (const WentBack &) {
    return true;
  }
  return changed;
}

bool PassRunner::runUnchecked(const Words &passes) {
  Draft draft = shop.keeper.current();
  for (size_t source = 0; source < draft.sources.size(); ++source)
    for (const std::string &pass : passes) {
      shop.keeper.requireTime();
      if (const auto edits = shop.edits(draft, source, pass, false))
        draft = draft.with(source, applyEdits(draft.text(source), *edits));
    }
  const bool allowed = shop.keeper.offer(draft);
  logDetail(fmt::format("reduce: {}: {} tokens, {}", join(passes, ", "), draft.tokens(),
                        allowed ? "kept" : "refused"));
  return allowed;
}

bool PassRunner::forgetFailures() {
  failed.clear();
  fruitless.clear();
  return std::exchange(passedOver, false);
}

bool PassRunner::runOn(size_t source, std::string_view pass) {
  Keeper &keeper = shop.keeper;
  const Draft start = keeper.current();
  const std::string &text = start.text(source);
  const std::string job = fmt::format("{} {}", pass, source);
  if (fruitless[job] == start.key())
    return false;
  keeper.requireTime();
  const auto began = Keeper::Clock::now();
  const size_t trialsBefore = keeper.trials();
  std::vector<TextEdit> edits = proposals(source, pass);

  passedOver |= std::erase_if(edits, [&](const TextEdit &edit) {
                  return failed.contains(signatureOf(text, edit));
                }) > 0;

  const Subset all = wholeList(edits.size());
  const auto draftWithout = [&](const Subset &undone) {
    Subset done;
    std::ranges::set_difference(all, undone, std::back_inserter(done));
    return start.with(source, applyEdits(text, pick(edits, done)));
  };
  const auto isNew = [&](const Draft &draft) { return draft.key() != keeper.current().key(); };
  const auto test = [&](const Subset &undone) {
    const Draft draft = draftWithout(undone);
    const bool fits = mayGrow(pass) || draft.tokens() <= keeper.current().tokens();
    return !isNew(draft) || (fits && keeper.allows(draft, undone.empty())) ? Answer::Bad : Answer::Good;
  };
  const auto onSmaller = [&](const Subset &undone) {
    if (Draft draft = draftWithout(undone); isNew(draft))
      keeper.accept(std::move(draft));
  };
  const bool allTogether = isSweeping(pass) || start.tokens() > MostTokensOfSmallDraft;
  for (const size_t undone : shrink(all, test, keeper.width, onSmaller,
                                    allTogether ? std::vector<Subset>() : firstChunks(text, edits)))
    if (pass != "directives") // what keeps a header is elsewhere in the text
      failed.insert(signatureOf(text, edits[undone]));

  logDetail(fmt::format("reduce: {}: {}, {}, {} to {} tokens, {:.1f} s", pass, counted(edits.size(), "edit"),
                        counted(keeper.trials() - trialsBefore, "trial"), start.tokens(),
                        keeper.current().tokens(), Seconds(Keeper::Clock::now() - began).count()));
  if (!isNew(start))
    fruitless[job] = start.key();
  return isNew(start);
}

std::vector<TextEdit> PassRunner::proposals(size_t source, std::string_view pass) {
  const Draft &draft = shop.keeper.current();
  const bool mustParse = !isSweeping(pass) && draft.tokens() <= MostTokensOfSmallDraft;
  const auto edits = shop.edits(draft, source, pass, mustParse);
  if (edits)
    return pass == "unreached" ? onlyUnreached(source, *edits) : *edits;
  if (!shop.keeper.verify(Rigour::Usual)) // a step that only GCC accepts
    throw WentBack();
  if (!hasText(pass, "statements"))
    return {};
  unreadable = true;
  return droppingLines(draft.text(source));
}

std::vector<TextEdit> PassRunner::onlyUnreached(size_t source, const std::vector<TextEdit> &edits) {
  const Draft &draft = shop.keeper.current();
  if (edits.empty() || shop.original.isCrash())
    return {};
  std::vector<TextEdit> probes;
  for (const TextEdit &edit : edits) {
    const size_t place = edit.unlessReached.value();
    probes.push_back({{{place, place, fmt::format("wrongcode_reached({});", probes.size())}}});
  }
  const Draft probed = draft.with(source, probeDeclarations(draft.sources[source].language) +
                                              applyEdits(draft.text(source), probes));
  const auto lines = shop.probe(probed, variantOf(shop.original, draft).reference, "wrongcode-reached ");
  const std::set<std::string> reached =
      lines ? std::set(lines->begin(), lines->end()) : std::set<std::string>();
  std::vector<TextEdit> unreached;
  for (size_t i = 0; lines && i < edits.size(); ++i)
    if (!reached.contains(std::to_string(i)))
      unreached.push_back(edits[i]);
  return unreached;
}

} // namespace wrongcode
