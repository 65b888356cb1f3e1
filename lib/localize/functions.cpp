#include "localize/functions.h"

#include "localize/files.h"
#include "localize/innermost.h"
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
    const auto test = [&](const Subset &chosen) {
      return chosen.empty()         ? Answer::Good
             : suspects.size() == 1 ? Answer::Bad
                                    : oracle.classify(run(chosen));
    };
    const auto cause = findCause(suspects.size(), test, 1);
    if (!cause)
      return;
    const std::vector<Suspect> found = pick(suspects, *cause);
    for (const Suspect &suspect : found)
      guilty.functions.push_back(suspect.definition);
    const size_t innermost = innermostComputing(guilty.functions);
    std::swap(guilty.functions[0], guilty.functions[innermost]);
    guilty.alone = optimising(*cause);
    guilty.without = before;
    guilty.without += {{}, {{found[innermost].source, found[innermost].turningOff}}};
    guilty.without += unoptimisedHeaders;
  }

private:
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
    return agreesAsFarAsKnown(oracle, run({}));
  }

  const Divergence &divergence;
  const Mix &before;
  Outlines &outlines;
  Oracle &oracle;
  GuiltyCode &guilty;
  Mix base;
  Mix unoptimisedHeaders;
  std::vector<Suspect> suspects;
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
    search.addSuspects(source, isUsers);
  search.go();
  return guilty;
}

} // namespace wrongcode
