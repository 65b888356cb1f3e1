#include "triage/ties/reach.h"

#include <span>

namespace wrongcode {
namespace {

bool isInGuiltyFile(const Location &location, const GuiltyCode &guilty, Outlines &outlines) {
  const std::vector<size_t> readers = outlines.readersOf(location.path);
  return std::ranges::find_first_of(readers, guilty.sources) != readers.end();
}

bool isNeighbour(const Definition &function, const GuiltyCode &guilty) {
  return std::ranges::any_of(guilty.functions, [&](const Definition *one) {
    return contains(one->callees, function.name) || contains(function.callees, one->name);
  });
}

bool isInGuiltyFunction(const Location &location, const GuiltyCode &guilty, Outlines &outlines) {
  if (std::ranges::any_of(guilty.withSmallCallees(),
                          [&](const Definition *one) { return one->holds(location); }))
    return true;
  if (guilty.functions.empty() || !isInGuiltyFile(location, guilty, outlines))
    return false;
  // What is always inlined is optimised with its callers.
  Strings callees;
  for (const Definition *function : guilty.functions)
    append(callees, function->callees);
  for (size_t i = 0; i < callees.size(); ++i)
    for (const size_t source : guilty.sources)
      for (const Definition &callee : outlines.of(source) != nullptr
                                          ? std::span(outlines.of(source)->definitions)
                                          : std::span<const Definition>()) {
        if (!callee.isAlwaysInlined || callee.name != callees[i])
          continue;
        if (callee.holds(location))
          return true;
        for (const std::string &name : callee.callees)
          addOnce(callees, name);
      }
  return false;
}

std::vector<Location> placesOf(const Evidence &evidence) {
  std::vector<Location> places = evidence.related;
  places.push_back(*evidence.location);
  return places;
}

} // namespace

bool liesInGuiltyFunction(const Evidence &evidence, const GuiltyCode &guilty, Outlines &outlines) {
  return std::ranges::any_of(
      placesOf(evidence), [&](const Location &place) { return isInGuiltyFunction(place, guilty, outlines); });
}

bool reachesGuiltyCode(const Evidence &evidence, const GuiltyCode &guilty, Outlines &outlines) {
  const bool isWitness = evidence.result == Evidence::Witness;
  return std::ranges::any_of(placesOf(evidence), [&](const Location &place) {
    const bool isInFile = isInGuiltyFile(place, guilty, outlines);
    if (guilty.functions.empty() || hasTrait(evidence.kind, KindTrait::ReachesFile))
      return isInFile;
    if (isInGuiltyFunction(place, guilty, outlines))
      return true;
    // A project has too many open questions to read the source of each.
    if (isWitness ? !hasTrait(evidence.kind, KindTrait::ReachesNeighbours) : !isInFile)
      return false;
    const Definition *function = outlines.around(place);
    return function != nullptr ? isNeighbour(*function, guilty) : isInFile;
  });
}

} // namespace wrongcode
