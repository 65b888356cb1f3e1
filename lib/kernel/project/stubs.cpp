#include "kernel/project/stubs.h"

#include <unordered_set>

namespace wrongcode {
namespace {

using Names = std::unordered_set<std::string_view>;

Units definersOf(const Names &names, const Units &among, const SymbolsByUnit &symbols, bool withFunctions) {
  const auto isWanted = [&](const std::string &name) { return names.contains(name); };
  Units found;
  for (const std::string &unit : among)
    if (const ObjectSymbols &own = symbols.at(unit);
        std::ranges::any_of(own.otherDefinitions, isWanted) ||
        (withFunctions && std::ranges::any_of(own.functions, isWanted, &ObjectSymbols::Function::name)))
      found.insert(unit);
  return found;
}

} // namespace

std::string stubFor(const std::string &unit, const ObjectSymbols &symbols, const std::string &blank) {
  std::string object = replaceAll(blank, "<digest of the unit, 32 letters>", digestOf(unit));
  if (symbols.actsUnnamed)
    object = replaceAll(object, "<needed when called>", "(needed when loaded)");
  return withAliases(object, "stub", symbols.functions);
}

Units stubsCalled(const Units &stubbed, const fs::path &marks) {
  Units called;
  for (const std::string &unit : stubbed)
    if (fs::exists(marks / digestOf(unit)))
      called.insert(unit);
  return called;
}

Units stubsLacking(const Strings &undefined, const Units &stubbed, const SymbolsByUnit &symbols) {
  return definersOf({undefined.begin(), undefined.end()}, stubbed, symbols, false);
}

Units stubsLeft(Units stubbed, const Units &missed, const SymbolsByUnit &symbols, size_t rounds) {
  constexpr size_t exactRounds = 4;
  constexpr size_t guessingRounds = 8;
  constexpr size_t mostRounds = 10;
  if (rounds >= mostRounds)
    return {};
  Units added = missed;
  size_t callDepth = rounds < exactRounds ? 0 : size_t{1} << (rounds - exactRounds);
  if (rounds >= guessingRounds) {
    callDepth = symbols.size();
    for (const auto &[unit, own] : symbols)
      if (!stubbed.contains(unit))
        added.insert(unit);
  }
  for (size_t depth = 0; !added.empty(); ++depth) {
    Names undefined;
    for (const std::string &unit : added) {
      stubbed.erase(unit);
      undefined.insert(symbols.at(unit).undefined.begin(), symbols.at(unit).undefined.end());
    }
    added = definersOf(undefined, stubbed, symbols, depth < callDepth);
  }
  return stubbed;
}

} // namespace wrongcode
