#include "kernel/project/stubs.h"

#include <unordered_map>
#include <unordered_set>

namespace wrongcode {
namespace {

using Names = std::unordered_set<std::string_view>;

// As lib/runtime/project_stub.c has room for.
constexpr size_t MostSymbols = 1024;
constexpr size_t BytesBetweenSymbols = 4;

/// Those whose definitions differ, so that it matters which one the linker takes.
Names unequalComdatsOf(const std::vector<CompiledUnit> &units) {
  std::unordered_map<std::string_view, std::string_view> first;
  Names unequal;
  for (const CompiledUnit &unit : units)
    for (const auto &[name, digest] : unit.symbols.comdats)
      if (first.try_emplace(name, digest).first->second != digest)
        unequal.insert(name);
  return unequal;
}

StubPlan planOf(const CompiledUnit &unit, const Names &unequalComdats, const Names &undefinedAnywhere) {
  const ObjectSymbols &own = unit.symbols;
  StubPlan plan{.mark = unit.object, .otherDefinitions = own.threadLocals, .undefined = own.undefined};
  // Data can override a weak definition, interpose on a library's, or be found by dlsym.
  plan.isNeededOnceLoaded = own.hasSpecialSection || !own.data.empty() || !own.threadLocals.empty();
  for (const auto &[name, digest] : own.comdats) {
    plan.isNeededOnceLoaded |= unequalComdats.contains(name);
    if (undefinedAnywhere.contains(name) || name.starts_with("_ZT")) // a sanitizer may want a class's tables
      plan.otherDefinitions.push_back(name);
  }
  std::ranges::copy_if(own.commons, std::back_inserter(plan.otherDefinitions),
                       [&](const std::string &name) { return undefinedAnywhere.contains(name); });
  std::ranges::transform(own.data, std::back_inserter(plan.otherDefinitions), &ObjectSymbols::Symbol::name);
  plan.symbols = own.functions;
  append(plan.symbols, own.data);
  return plan;
}

Units definersOf(const Names &names, const Units &among, const StubPlans &plans, bool withFunctions) {
  const auto isWanted = [&](const std::string &name) { return names.contains(name); };
  Units found;
  for (const std::string &unit : among)
    if (const StubPlan &plan = plans.at(unit);
        std::ranges::any_of(plan.otherDefinitions, isWanted) ||
        (withFunctions && std::ranges::any_of(plan.symbols, isWanted, &ObjectSymbols::Symbol::name)))
      found.insert(unit);
  return found;
}

} // namespace

StubPlans planStubs(const std::vector<CompiledUnit> &units) {
  const Names unequalComdats = unequalComdatsOf(units);
  Names undefinedAnywhere;
  Names ofStubs;
  for (const CompiledUnit &unit : units) {
    for (const std::string &name : unit.symbols.undefined)
      if (!contains(unit.symbols.commons, name))
        undefinedAnywhere.insert(name);
    for (const auto *list : {&unit.symbols.functions, &unit.symbols.data})
      for (const ObjectSymbols::Symbol &symbol : *list)
        ofStubs.insert(symbol.name);
  }
  StubPlans plans;
  for (const CompiledUnit &unit : units)
    if (StubPlan plan = planOf(unit, unequalComdats, undefinedAnywhere); plan.symbols.size() <= MostSymbols) {
      std::ranges::copy_if(plan.undefined, std::back_inserter(plan.references), [&](const std::string &name) {
        return ofStubs.contains(name) && !contains(plan.otherDefinitions, name);
      });
      plans.emplace(unit.unit, std::move(plan));
    }
  return plans;
}

std::string stubFor(const StubPlan &plan, const std::string &blank) {
  std::string object = replaceAll(blank, "<digest of an object, 32 digits>", plan.mark);
  if (plan.isNeededOnceLoaded)
    object = replaceAll(object, "<needed when called>", "(needed when loaded)");
  return withSymbols(object, "stub", BytesBetweenSymbols, plan.symbols, plan.references);
}

Units stubsMarked(const Units &stubbed, const StubPlans &plans, const fs::path &marks) {
  Units marked;
  for (const std::string &unit : stubbed)
    if (fs::exists(marks / plans.at(unit).mark))
      marked.insert(unit);
  return marked;
}

Units stubsLacking(const Strings &undefined, const Units &stubbed, const StubPlans &plans) {
  return definersOf({undefined.begin(), undefined.end()}, stubbed, plans, false);
}

Units StubSearch::next(Units stubbed, const Units &missed, const StubPlans &plans, Seconds spent) {
  constexpr size_t exactRounds = 4;
  constexpr size_t deepeningRounds = 3;
  constexpr size_t mostLateRounds = 5;
  constexpr Seconds savedByAStub(0.1);
  if (++rounds <= exactRounds)
    return stubsLeft(std::move(stubbed), missed, plans, 0);
  if (rounds == exactRounds + 1 || (lateRounds == 0 && spent < savedByAStub * stubbed.size()))
    return stubsLeft(std::move(stubbed), missed, plans, 1);
  if (++lateRounds <= deepeningRounds)
    return stubsLeft(std::move(stubbed), missed, plans, size_t{1} << lateRounds);
  Units compiled = missed;
  for (const auto &[unit, plan] : plans)
    if (!stubbed.contains(unit))
      compiled.insert(unit);
  return lateRounds > mostLateRounds ? Units() : stubsLeft(std::move(stubbed), compiled, plans, plans.size());
}

Units stubsLeft(Units stubbed, const Units &missed, const StubPlans &plans, size_t callDepth) {
  Units added = missed;
  for (size_t depth = 0; !added.empty(); ++depth) {
    Names undefined;
    for (const std::string &unit : added) {
      stubbed.erase(unit);
      undefined.insert(plans.at(unit).undefined.begin(), plans.at(unit).undefined.end());
    }
    added = definersOf(undefined, stubbed, plans, depth < callDepth);
  }
  return stubbed;
}

} // namespace wrongcode
