#include "localize/innermost.h"

#include <algorithm>
#include <span>

namespace wrongcode {
namespace {

bool computes(const Definition *function) {
  constexpr size_t leastOperators = 3;
  return function->operators >= leastOperators;
}

/// Through any of the others, by calls or as a lambda within.
bool reachesOneThatComputes(const Definition *outer, const std::vector<const Definition *> &functions) {
  std::vector<const Definition *> reached{outer};
  for (size_t i = 0; i < reached.size(); ++i)
    for (const Definition *inner : functions)
      if (contains(reached[i]->callees, inner->name) || reached[i]->holds(inner->start.location))
        addOnce(reached, inner);
  return std::ranges::any_of(std::span(reached).subspan(1), computes);
}

} // namespace

size_t innermostComputing(const std::vector<const Definition *> &functions) {
  const auto rank = [&](const Definition *function) {
    return std::tuple(computes(function), !reachesOneThatComputes(function, functions), function->operators);
  };
  return std::ranges::max_element(functions, {}, rank) - functions.begin();
}

} // namespace wrongcode
