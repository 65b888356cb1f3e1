#include "kernel/cuda.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string refusalIn(const Outcome &outcome) {
  constexpr std::string_view marker = "wrongcode-cuda: ";
  const std::string errors = outcome.err.read();
  for (const std::string_view line : split(errors, '\n'))
    if (line.starts_with(marker))
      return abbreviate(line.substr(marker.size()), 200);
  // A launch from a library, a graph or the driver's API passes no wrapper, but a program may print CUDA's error.
  constexpr std::array lackOfResources = {"too many resources requested for launch",
                                          "cudaErrorLaunchOutOfResources",
                                          "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES"};
  return hasAnyText(errors, lackOfResources) || hasAnyText(outcome.out.read(), lackOfResources)
             ? lackOfResources[0]
             : "";
}

} // namespace

KernelTrial withoutRefusedLaunches(Trial trial) {
  const std::string refusal = trial.outcome ? refusalIn(*trial.outcome) : "";
  if (refusal.empty())
    return {std::move(trial)};
  trial.outcome = nullptr;
  return {
      std::move(trial), true,
      fmt::format(
          "the GPU did not run its kernels: {}{}", refusal,
          hasText(refusal, "too many resources")
              ? "; a -G build needs more registers, so use smaller blocks, __launch_bounds__ or -maxrregcount"
              : "")};
}

} // namespace wrongcode
