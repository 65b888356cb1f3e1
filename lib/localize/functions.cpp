#include "localize/functions.h"

#include "localize/call_graph.h"
#include "localize/files.h"
#include "search/delta.h"
#include "toolchain/compiler_family.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// One function as it is written: a template's instances go together, and so do a macro's functions.
struct Suspect {
  size_t source;
  const Definition *definition;
  std::vector<Insertion> turningOff;
};

std::vector<Insertion> insertionsTurningOff(const Definition &definition, const CompilerFamily &family) {
  if (const auto &place = definition.beforeAttribute)
    return {{place->offset, fmt::format("{} {} ", place->text, family.attributeForNoOptimisation)}};
  if (definition.isLambda)
    return {};
  const auto &[first, last] = family.linesForNoOptimisation;
  return {{definition.whole.first, fmt::format("\n{}\n#line {}\n", first, definition.start.location.line)},
          {definition.whole.second, fmt::format("\n{}\n#line {}\n", last, definition.lastLine)}};
}

constexpr size_t MostSearchedAtOnce = 16;

Definitions definitionsOf(const std::vector<Suspect> &suspects) {
  Definitions functions;
  std::ranges::transform(suspects, std::back_inserter(functions), &Suspect::definition);
  return functions;
}

Subset unionOf(const Subset &one, const Subset &other) {
  Subset both;
  std::ranges::set_union(one, other, std::back_inserter(both));
  return both;
}

class FunctionSearch {
public:
  FunctionSearch(const Divergence &divergence, const Mix &before, Outlines &outlines, Oracle &oracle,
                 GuiltyCode &guilty)
      : divergence(divergence), before(before), outlines(outlines), oracle(oracle), guilty(guilty),
        base(guilty.alone) {}

  void addSuspects(size_t source, const std::function<bool(const Location &)> &isUsers) {
    const SourceOutline *outline = outlines.of(source);
    if (outline == nullptr)
      return;
    std::set<size_t> taken;
    for (const Insertion &insertion : base.insertions[source])
      taken.insert(insertion.offset);
    for (const Definition &definition : outline->definitions)
      if (auto insertions =
              insertionsTurningOff(definition, compilerFamily(divergence.cell.toolchain->family));
          !definition.isAlwaysInlined && !insertions.empty() && isUsers(definition.start.location) &&
          taken.insert(insertions[0].offset).second)
        suspects.push_back({source, &definition, std::move(insertions)});
  }

  void go() {
    if (suspects.empty() || !isGoodUnoptimised())
      return;
    const auto cause = suspects.size() > MostSearchedAtOnce ? searchByCallers()
                                                            : searchAmong(wholeList(suspects.size()), {});
    if (!cause || cause->empty())
      return;
    const std::vector<Suspect> found = pick(suspects, *cause);
    guilty.functions = definitionsOf(found);
    const size_t innermost = innermostComputing(guilty.functions);
    std::swap(guilty.functions[0], guilty.functions[innermost]);
    guilty.smallCallees = definitionsOf(pick(suspects, untested));
    guilty.alone = optimising(unionOf(*cause, untested));
    guilty.without = before;
    guilty.without += {{}, {{found[innermost].source, found[innermost].turningOff}}};
    guilty.without += unoptimisedHeaders;
  }

private:
  /// Those of `candidates` that have to be optimised beside `kept`. All of them together are known to do.
  std::optional<Subset> searchAmong(const Subset &candidates, const Subset &kept) {
    const auto test = [&](const Subset &chosen) {
      return chosen.empty() && kept.empty() ? Answer::Good
             : candidates.size() == 1 && !chosen.empty()
                 ? Answer::Bad
                 : oracle.classify(run(unionOf(pick(candidates, chosen), kept)));
    };
    const auto cause = findCause(candidates.size(), test, 1);
    return cause ? std::optional(pick(candidates, *cause)) : std::nullopt;
  }

  /// A function that is not optimised is not inlined either, so in C++ a dozen accessors can all be needed, and each
  /// would cost a search. This first finds the function that they are inlined into.
  std::optional<Subset> searchByCallers() {
    constexpr size_t mostTestedEach = 12;
    const Definitions functions = definitionsOf(suspects);
    const auto test = [&](const Subset &roots) {
      return roots.empty() ? Answer::Good : oracle.classify(run(reachedFrom(roots, functions)));
    };
    const auto roots = findCause(suspects.size(), test, 1);
    if (!roots)
      return std::nullopt;
    Subset candidates = reachedFrom(*roots, functions);
    if (candidates.size() <= mostTestedEach)
      return searchAmong(candidates, {});
    Subset small;
    const auto isSmall = [&](size_t i) {
      return !computes(*functions[i]) && functions[i]->loops.empty() && !contains(*roots, i);
    };
    std::ranges::copy_if(candidates, std::back_inserter(small), isSmall);
    std::erase_if(candidates, isSmall);
    auto cause = searchAmong(candidates, small);
    if (!cause || cause->empty())
      return searchAmong(small, {});
    // Only those that the guilty functions call stay, unless the fault needs others.
    const Subset both = unionOf(*cause, small);
    Subset ofCause;
    for (const size_t i : *cause)
      ofCause.push_back(static_cast<size_t>(std::ranges::find(both, i) - both.begin()));
    const Subset called = pick(both, reachedFrom(ofCause, pick(functions, both)));
    const Subset &kept = called == both || oracle.classify(run(called)) == Answer::Bad ? called : both;
    std::ranges::set_difference(kept, *cause, std::back_inserter(untested));
    return cause;
  }

  [[nodiscard]] Mix optimising(const Subset &chosen) const {
    Mix mix = base;
    for (size_t i = 0; i < suspects.size(); ++i)
      if (!std::ranges::binary_search(chosen, i))
        append(mix.insertions[suspects[i].source], suspects[i].turningOff);
    return mix += unoptimisedHeaders;
  }

  CellResult run(const Subset &chosen) {
    return oracle.run(outlines.mixed(divergence.kernel, optimising(chosen), goodSideOf(divergence)),
                      divergence.cell);
  }

  bool isGoodUnoptimised() {
    const CellResult result = run({});
    if (result.status != Status::BuildError)
      return agreesAsFarAsKnown(oracle, result);
    // GCC's intrinsics that take a constant only build unoptimised in the form that its headers have for -O0.
    for (const Suspect &suspect : suspects)
      unoptimisedHeaders.insertions[suspect.source] = {{0, "#undef __OPTIMIZE__\n"}};
    if (const CellResult again = run({}); again.status != Status::BuildError)
      return agreesAsFarAsKnown(oracle, again);
    // A pragma cannot stand everywhere that a macro can, so those functions stay optimised.
    return std::erase_if(suspects, [](const Suspect &one) { return !one.definition->beforeAttribute; }) > 0 &&
           !suspects.empty() && agreesAsFarAsKnown(oracle, run({}));
  }

  const Divergence &divergence;
  const Mix &before;
  Outlines &outlines;
  Oracle &oracle;
  GuiltyCode &guilty;
  Mix base;
  Mix unoptimisedHeaders;
  std::vector<Suspect> suspects;
  Subset untested;
};

} // namespace

GuiltyCode findGuiltyCode(const Divergence &divergence, const Mix &before, Outlines &outlines,
                          const OracleMaker &oracleFor,
                          const std::function<bool(const Location &)> &isUsers) {
  Divergence left = divergence;
  left.kernel = outlines.mixed(divergence.kernel, before, goodSideOf(divergence));
  Oracle oracle = oracleFor(left);
  oracle.likeness = Likeness::AnySignal;
  GuiltyCode guilty{.alone = before, .without = before};
  const size_t count = divergence.kernel.sources.size();
  Strings notes;
  guilty.sources = count == 1 ? Subset{0} : findFiles(oracle, notes).value_or(GuiltyFiles()).sources;
  if (guilty.sources.empty())
    return guilty;
  for (const size_t source : wholeList(count))
    (contains(guilty.sources, source) ? guilty.without : guilty.alone).unoptimised.insert(source);
  FunctionSearch search(divergence, before, outlines, oracle, guilty);
  for (const size_t source : guilty.sources)
    if (divergence.kernel.sources[source].language != Language::Fortran)
      search.addSuspects(source, isUsers);
  search.go();
  if (const SourceOutline *outline =
          guilty.isFortran(divergence.kernel) ? outlines.of(guilty.sources[0]) : nullptr;
      outline != nullptr && guilty.sources.size() == 1 && outline->definitions.size() == 1)
    guilty.functions = {outline->definitions.data()};
  return guilty;
}

} // namespace wrongcode
