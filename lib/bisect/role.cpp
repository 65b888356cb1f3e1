// Tells a pass that makes a mistake from one that only gives the code on which something else makes it.
#include "bisect/stages.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode {
namespace {

struct CulpritNames {
  Culprit culprit;
  const char *key;
  const char *words;
};

const CulpritNames &namesOfCulprit(Culprit culprit) {
  static constexpr auto table = std::to_array<CulpritNames>({
      {Culprit::Pass, "pass", "the pass"},
      {Culprit::Program, "program", "the program"},
      {Culprit::StackSlotSharing, "stack-slot-sharing", "stack-slot sharing"},
      {Culprit::Expansion, "expansion", "the expansion to RTL"},
      {Culprit::RegisterAllocation, "register-allocation", "register allocation"},
      {Culprit::BackEnd, "back-end", "the back end"},
  });
  return *std::ranges::find(table, culprit, &CulpritNames::culprit);
}

} // namespace

std::string toString(Culprit culprit) { return namesOfCulprit(culprit).key; }
std::string inWords(Culprit culprit) { return namesOfCulprit(culprit).words; }

std::string inWords(const PassRole &role) {
  if (role.culprit == Culprit::Program)
    return "the program or its flags, as the verdict says. The pass is within its rights.";
  if (role.culprit == Culprit::Pass)
    return fmt::format("the pass itself. Built by {}, the IR is right before the pass and wrong after it.",
                       role.compiler);
  if (role.culprit == Culprit::BackEnd)
    return fmt::format("the back end, most likely instruction selection. Built by {}, the IR after the pass "
                       "gives the right result.",
                       role.compiler);
  return fmt::format("{}. With {} the pass still runs, and the result is right.", inWords(role.culprit),
                     role.flag);
}

std::optional<PassRole> findRole(BisectContext &context, const Bisection &found) {
  if (liesWithProgram(found))
    return PassRole{Culprit::Program};
  if (context.divergence.isCrash() || found.pass->inBackEnd)
    return std::nullopt;
  return passKnowledge(context).role(context, *found.pass);
}

} // namespace wrongcode
