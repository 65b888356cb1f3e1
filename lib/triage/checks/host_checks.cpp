#include "triage/checks/host_checks.h"

#include "toolchain/target.h"

#include <bit>
#include <fmt/format.h>

namespace wrongcode {
namespace {

bool behavesAlikeOnHost(const CheckContext &program) {
  const Toolchain *host = program.firstChecker(program.reference.toolchain->family, hostTarget());
  return host != nullptr && program.same(program.outcome, program.outcomeOf(program.forChecking(*host, {})));
}

} // namespace

bool hasHostsLayout(const CheckContext &program) {
  if (program.target() == hostTarget())
    return true;
  const FlagFacts &facts = program.factsOf(program.reference);
  return facts.macro("__SIZEOF_POINTER__") == std::to_string(sizeof(void *)) &&
         facts.isBigEndian() == (std::endian::native == std::endian::big);
}

std::vector<Evidence> asFoundOnHost(const CheckContext &program, std::vector<Evidence> found) {
  if (hasHostsLayout(program) || behavesAlikeOnHost(program))
    return found;
  const std::string why = fmt::format("it ran on {}, where the program gives another result than on {}",
                                      hostTarget(), program.target());
  for (Evidence &one : found) {
    const bool holdsOnTarget = one.kind == FaultKind::DataRace || (one.kind == FaultKind::UninitializedRead &&
                                                                   dependsOnUnsetMemory(program) == true);
    if (one.result == Evidence::Clean)
      one = {.check = one.check, .result = Evidence::NotRun, .message = why, .didNotBuild = true};
    else if (one.result == Evidence::Witness && !holdsOnTarget)
      std::tie(one.result, one.message) = std::pair(Evidence::OpenQuestion, one.message + "; but " + why);
    one.hasStandIn = false;
  }
  return found;
}

void noteTargetQueries(const CheckContext &program, Monitored &monitored) {
  const Toolchain *host =
      program.target() != hostTarget() ? program.checkers.helpersClang(hostTarget()) : nullptr;
  if (host == nullptr)
    return;
  const FlagFacts &here = program.factsOf(program.forChecking(*host, {}));
  const FlagFacts &there = program.factsOf(monitored.config);
  for (Remark &remark : monitored.remarks)
    if (remark.id == "asks-macro" && here.macro(remark.message) != there.macro(remark.message))
      remark.id = "asks-target";
}

} // namespace wrongcode
