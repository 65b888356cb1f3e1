#include "localize/call_graph.h"

namespace wrongcode {

bool computes(const Definition &function) {
  constexpr size_t leastOperators = 3;
  return function.operators >= leastOperators;
}

Subset reachedFrom(const Subset &roots, const Definitions &functions) {
  std::multimap<std::string_view, size_t> byName;
  Subset lambdas;
  for (size_t i = 0; i < functions.size(); ++i)
    if (functions[i]->isLambda)
      lambdas.push_back(i);
    else
      byName.emplace(functions[i]->name, i);
  std::set<size_t> reached;
  for (Subset waiting = roots; !waiting.empty();) {
    const size_t next = waiting.back();
    waiting.pop_back();
    if (!reached.insert(next).second)
      continue;
    for (const std::string &callee : functions[next]->callees)
      for (auto [one, end] = byName.equal_range(callee); one != end; ++one)
        waiting.push_back(one->second);
    std::ranges::copy_if(lambdas, std::back_inserter(waiting),
                         [&](size_t i) { return functions[next]->holds(functions[i]->start.location); });
  }
  return {reached.begin(), reached.end()};
}

size_t innermostComputing(const Definitions &functions) {
  const auto rank = [&](size_t i) {
    const bool reachesOneThatComputes = std::ranges::any_of(
        reachedFrom({i}, functions), [&](size_t inner) { return inner != i && computes(*functions[inner]); });
    return std::tuple(computes(*functions[i]), !reachesOneThatComputes, functions[i]->operators);
  };
  return std::ranges::max(wholeList(functions.size()), {}, rank);
}

Definitions outermostOf(const Definitions &functions) {
  std::vector<Subset> reached;
  reached.reserve(functions.size());
  for (size_t i = 0; i < functions.size(); ++i)
    reached.push_back(reachedFrom({i}, functions));
  Subset outermost = wholeList(functions.size());
  std::erase_if(outermost, [&](size_t i) {
    return std::ranges::any_of(reached, [&](const Subset &ofOther) {
      return ofOther.size() > reached[i].size() && std::ranges::binary_search(ofOther, i);
    });
  });
  return pick(functions, outermost);
}

} // namespace wrongcode
