// Whether the freedom that a GPU's compiler has in arithmetic explains a divergence.
#include "toolchain/nvcc/nvcc.h"
#include "triage/triage_context.h"

namespace wrongcode {

// That the builds then agree is no proof, so the difference also has to be as small as rounding makes it.
std::optional<Evidence> explainByDeviceArithmetic(TriageContext &context) {
  constexpr double mostUlps = 4096;
  if (!context.difference.onlyFloatingPoint || context.betweenReferences)
    return std::nullopt;
  const Args &flags = context.cell.flags;
  const DeviceFamily &family = *deviceFamilyOf(context.cell.toolchain->family);
  const Args exact = filterFlags(flags, std::not_fn(relaxesDeviceArithmetic));
  for (const auto &[kind, stricter] : {std::pair{FaultKind::FmaContraction, family.withoutContraction(flags)},
                                       {FaultKind::FastMath, family.withoutContraction(exact)}}) {
    BuildConfig config = context.cell;
    config.flags = stricter;
    if (!context.isFixedBy(config))
      continue;
    const std::string message = "only floating-point values differ, and not with " + join(stricter, " ");
    if (context.difference.ulps.value_or(mostUlps + 1) <= mostUlps)
      return Evidence{
          CheckId::Experiment, Evidence::Witness, message, kind, {}, context.program.commands(config)};
    context.ask(CheckId::Experiment, message + "; but they differ by more than rounding usually makes them");
    break;
  }
  return std::nullopt;
}

} // namespace wrongcode
