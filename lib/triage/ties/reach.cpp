#include "triage/ties/reach.h"

#include <array>
#include <span>

namespace wrongcode {
namespace {

/// How far from the guilty code a fault can lie and still change what that does.
enum class FaultReach : uint8_t {
  Site,       ///< The optimiser has to see it.
  Neighbours, ///< A caller passes a bad value, or a callee breaks a promise.
  File,       ///< It is about data, and how a whole file is laid out.
};

FaultReach reachOf(const Evidence &evidence) {
  using enum FaultKind;
  constexpr std::array neighbours = {
      InvalidBool,          InvalidEnum,      UninitializedRead,    DanglingPointer, FalseFunctionAttribute,
      FalseDereferenceable, NullCheckRemoved, InlineAsmConstraints, MissingReturn,   Odr};
  if (evidence.kind == ConstModification || evidence.kind == InitializationOrder)
    return FaultReach::File;
  return evidence.result != Evidence::Witness || contains(neighbours, evidence.kind) ? FaultReach::Neighbours
                                                                                     : FaultReach::Site;
}

bool isInGuiltyFile(const Location &location, const GuiltyCode &guilty, Outlines &outlines) {
  const std::vector<size_t> readers = outlines.readersOf(location.path);
  return std::ranges::find_first_of(readers, guilty.sources) != readers.end();
}

bool isNeighbour(const Definition &function, const GuiltyCode &guilty) {
  return std::ranges::any_of(guilty.functions, [&](const Definition *one) {
    return contains(one->callees, function.name) || contains(function.callees, one->name);
  });
}

} // namespace

bool isInGuiltyFunction(const Location &location, const GuiltyCode &guilty, Outlines &outlines) {
  if (std::ranges::any_of(guilty.functions, [&](const Definition *one) { return one->holds(location); }))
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

bool reachesGuiltyCode(const Evidence &evidence, const GuiltyCode &guilty, Outlines &outlines) {
  std::vector<Location> places = evidence.related;
  places.push_back(*evidence.location);
  const FaultReach reach = reachOf(evidence);
  return std::ranges::any_of(places, [&](const Location &place) {
    const bool isInFile = isInGuiltyFile(place, guilty, outlines);
    if (guilty.functions.empty() || reach == FaultReach::File)
      return isInFile;
    if (isInGuiltyFunction(place, guilty, outlines))
      return true;
    // A project has too many open questions to read the source of each.
    if (reach == FaultReach::Site || (!isInFile && evidence.result != Evidence::Witness))
      return false;
    const Definition *function = outlines.around(place);
    return function != nullptr ? isNeighbour(*function, guilty) : isInFile;
  });
}

bool damagesAnything(FaultKind kind) {
  using enum FaultKind;
  return contains(std::array{OutOfBounds, InvalidAccess, DanglingPointer, InvalidFree, UninitializedRead,
                             DataRace, InlineAsmConstraints, MissingReturn, InfiniteLoop},
                  kind);
}

} // namespace wrongcode
