// No limit stops Clang's back end, so a search over passes names whichever pass gives it the IR that it gets
// wrong. A newer Clang, given that IR, tells the two apart.
#include "bisect/families.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// The kernel with the guilty source replaced by its IR under these flags.
Kernel kernelWithIr(BisectContext &context, size_t source, const Args &flags) {
  Kernel kernel = context.divergence.kernel;
  kernel.sources[source] = {fmt::format("stopped{}.ll", source), Language::Ir,
                            context.print(context.adding(flags), source, {"-S", "-emit-llvm", "-o", "-"})};
  return kernel;
}

/// The newest first. An older one need not read the IR.
std::vector<const Toolchain *> newerClangs(BisectContext &context) {
  const Toolchain &own = *context.divergence.cell.toolchain;
  std::vector<const Toolchain *> newer = context.session.catalog.select("all", own.target);
  std::erase_if(newer, [&](const Toolchain *one) {
    return one->family != own.family || !one->missing.empty() || one->major() == own.major() ||
           !isOlderVersion(own.version, one->version);
  });
  std::ranges::sort(
      newer, [](const Toolchain *a, const Toolchain *b) { return isOlderVersion(b->version, a->version); });
  return newer;
}

} // namespace

std::optional<PassRole> roleOfClangPass(BisectContext &context, const GuiltyPass &pass) {
  const std::vector<const Toolchain *> newer = newerClangs(context);
  if (newer.empty() || context.usesLto() || context.divergence.kernel.project ||
      context.divergence.kernel.language() == Language::Fortran)
    return std::nullopt;
  const Kernel before = kernelWithIr(context, pass.step, pass.good);
  const Kernel after = kernelWithIr(context, pass.step, pass.bad);
  for (const Toolchain *toolchain : newer) {
    BuildConfig optimising = context.divergence.cell;
    optimising.toolchain = toolchain;
    BuildConfig plain = optimising;
    plain.flags = referenceFlags(plain.flags, {"-O0"});
    if (context.test(before, plain) != Answer::Good)
      continue;
    // Unoptimised code ignores a false promise in the IR, such as `nsw`, and two back ends may share a fault.
    // So the side that is to be cleared has to stay right when it is optimised.
    const Answer answer = context.test(after, plain);
    if (answer == Answer::Bad && context.test(before, optimising) == Answer::Good)
      return PassRole{.culprit = Culprit::Pass, .compiler = toolchain->name};
    if (answer == Answer::Good && context.test(after, optimising) == Answer::Good &&
        context.test(after, context.adding({"-mllvm", "-opt-bisect-limit=0"})) == Answer::Bad)
      return PassRole{.culprit = Culprit::BackEnd, .compiler = toolchain->name};
  }
  return std::nullopt;
}

} // namespace wrongcode
