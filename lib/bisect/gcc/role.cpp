// Some of GCC's stages always run, so a search over passes names whichever pass gives them the code that they get
// wrong. A flag that changes only such a stage tells the two apart.
#include "bisect/families.h"
#include "bisect/gcc/listings.h"

#include <array>

namespace wrongcode {
namespace {

struct StageFlag {
  const char *flag;
  Culprit culprit;
};

constexpr auto StageFlags = std::to_array<StageFlag>({
    {"-fstack-reuse=none", Culprit::StackSlotSharing},
    {"-fno-tree-ter", Culprit::Expansion},
    {"-fno-tree-coalesce-vars", Culprit::Expansion},
    {"-fno-ipa-ra", Culprit::RegisterAllocation},
    {"-fno-lra-remat", Culprit::RegisterAllocation},
    {"-fno-caller-saves", Culprit::RegisterAllocation},
    {"-fno-ira-share-spill-slots", Culprit::RegisterAllocation},
    {"-fno-ira-share-save-slots", Culprit::RegisterAllocation},
});

/// -fstack-reuse=none also drops the marks at the ends of lifetimes, which the pass itself may have misread.
bool sharingIsAtFault(BisectContext &context, const GuiltyPass &pass, const std::string &flag) {
  const auto dump = [&](const Args &flags, const GccPass &after) {
    return context.messagesOfStep(context.adding(flags + Args{after.dumping()}), pass.step);
  };
  const Strings shared = sharedSlotsIn(dump(pass.bad, {"rtl", "expand"}));
  if (shared.empty())
    return false;
  return !std::ranges::includes(sharedSlotsIn(dump(pass.good, {"rtl", "expand"})), shared) ||
         statementsIn(dump(pass.bad, {"tree", "optimized"})) ==
             statementsIn(dump(pass.bad + Args{flag}, {"tree", "optimized"}));
}

} // namespace

std::optional<PassRole> roleOfGccPass(BisectContext &context, const GuiltyPass &pass) {
  constexpr size_t mostRuns = 3;
  const auto fixes = [&](const Args &flags) {
    return context.repeats(context.adding(flags), Answer::Good, mostRuns);
  };
  // One build rules them all out, as it mostly does.
  if (context.test(context.adding(pass.bad + columnOf<std::string>(StageFlags, &StageFlag::flag))) !=
      Answer::Good)
    return std::nullopt;
  for (const auto &[flag, culprit] : StageFlags)
    if (fixes(pass.bad + Args{flag}) && fixes({flag}))
      return culprit != Culprit::StackSlotSharing || sharingIsAtFault(context, pass, flag)
                 ? std::optional(PassRole{culprit, flag})
                 : std::nullopt;
  return std::nullopt;
}

} // namespace wrongcode
