// Puts headers into the sources, and the sources into one.
#include "kernel/plain_sources.h"
#include "reduce/context.h"
#include "search/delta.h"
#include "toolchain/fortran/module_graph.h"
#include "toolchain/sanitizers.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// A group is one source, or all of them.
std::string joinedFortran(const Candidate &candidate, const Subset &group) {
  std::string text;
  for (const size_t source : group.size() > 1 ? ModuleGraph(candidate.sources, {}).order() : group)
    text += candidate.text(source);
  return text;
}

/// One source for each group of the original's, with all headers in it that the reader of the result lacks.
std::optional<Candidate> flattened(const ReduceContext &context, const std::vector<Subset> &groups) {
  const std::vector<Source> &sources = context.original.kernel.sources;
  const Args searchFlags = firstCandidate(context.checkers.session, context.original).searchFlags;
  const Candidate &start = context.history.current();
  std::string prelude;
  for (const Flag &flag : groupFlags(searchFlags))
    prelude += directiveFor(flag);
  Candidate candidate{{},
                      filterFlags(searchFlags, [](const Flag &flag) { return directiveFor(flag).empty(); })};
  for (const Subset &group : groups) {
    if (sources[group[0]].language == Language::Fortran) {
      candidate.sources.push_back(
          candidateSource(candidate.sources.size(), Language::Fortran, joinedFortran(start, group)));
      continue;
    }
    std::string text = prelude;
    for (const size_t source : group)
      text += fmt::format("#include \"{}\"\n", sources[source].path.string());
    const size_t index = candidate.sources.size();
    candidate.sources.push_back(candidateSource(index, sources[group[0]].language, text));
    const auto flat = context.ask(candidate, index, {"--job=flatten"});
    if (!flat)
      return std::nullopt;
    candidate = candidate.with(index, *flat);
    // Some headers are only read by other compilers than Clang.
    if (const auto flatter = context.ask(candidate, index, Args{"--job=flatten"} + disguiseOfClang()))
      candidate = candidate.with(index, *flatter);
    // A directive in a comment would name its files from the wrong folder.
    if (const auto comments = context.edits(candidate, index, "comments", false))
      candidate = candidate.with(index, applyEdits(candidate.text(index), *comments));
  }
  return candidate;
}

Candidate withoutSearchFlags(Candidate candidate) {
  candidate.searchFlags.clear();
  return candidate;
}

Candidate joining(const Candidate &candidate, size_t first) {
  Candidate joined = candidate;
  joined.sources.clear();
  for (size_t i = 0; i < candidate.sources.size(); ++i)
    if (i == first + 1)
      joined = joined.with(first, candidate.text(first) + "\n" + candidate.text(i));
    else
      joined.sources.push_back(
          candidateSource(joined.sources.size(), candidate.sources[i].language, candidate.text(i)));
  return joined;
}

} // namespace

Candidate firstCandidate(Session &session, const Divergence &original) {
  Candidate candidate{{}, filterFlags(original.cell.flags, isPreprocessorFlag)};
  Strings folders;
  for (const Source &source : original.kernel.sources) {
    const size_t index = candidate.sources.size();
    const bool isIr = source.language == Language::Ir;
    candidate.sources.push_back(candidateSource(
        index, source.language, isIr ? textOfModule(session, original, index) : readSource(source.path)));
    if (!isIr)
      addOnce(folders, source.path.parent_path().string());
  }
  for (const std::string &folder : folders)
    append(candidate.searchFlags, {"-iquote", folder});
  const KernelOptions &options = original.kernel.options;
  candidate.needsInputs = !options.arguments.empty() || !options.environment.empty() ||
                          options.standardInput || !options.inputs.empty();
  return candidate;
}

void makeStandalone(ReduceContext &context) {
  const std::vector<Source> &sources = context.original.kernel.sources;
  std::vector<std::vector<Subset>> groupings(1);
  for (size_t i = 0; i < sources.size(); ++i)
    groupings[0].push_back({i});
  if (sources.size() > 1 &&
      std::ranges::count(sources, sources[0].language, &Source::language) == std::ssize(sources))
    groupings.insert(groupings.begin(), {wholeList(sources.size())});
  for (const std::vector<Subset> &groups : groupings)
    if (auto candidate = flattened(context, groups)) {
      candidate->needsInputs = context.history.current().needsInputs;
      context.interestingness.tolerateWarningsOf(*candidate);
      if (context.history.offer(withoutSearchFlags(*candidate)) || context.history.offer(*candidate))
        return;
    }
  context.interestingness.tolerateWarningsOf(context.history.current());
}

void shedSurroundings(ReduceContext &context) {
  ReductionHistory &history = context.history;
  for (size_t i = history.current().sources.size() - 1; i-- > 0;)
    if (const Candidate &candidate = history.current();
        candidate.sources[i].language != Language::Ir &&
        (candidate.sources[i].language == candidate.sources[i + 1].language ||
         countTokens(candidate.text(i + 1)) == 0))
      history.offer(joining(candidate, i));
  history.offer(withoutSearchFlags(history.current()));
  Candidate alone = history.current();
  alone.needsInputs = false;
  history.offer(alone);
}

} // namespace wrongcode
