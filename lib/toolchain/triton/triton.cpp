#include "toolchain/triton/triton.h"

#include "support/resources.h"

#include <bit>
#include <fmt/format.h>

namespace wrongcode {
namespace {

void identifyTriton(Executor &executor, Toolchain &toolchain) {
  BuildStep step = probeStep(launcherCommand(toolchain) + Args{"--identify"}, "");
  step.cacheable = false;
  const std::string said = executor.trial({{step}}).steps[0].out.read();
  if (!said.starts_with("triton ")) {
    toolchain.missing =
        fmt::format("{} cannot run Triton kernels; {}", toolchain.cDriver.string(), tritonFamily().howToGet);
    return;
  }
  toolchain.version = firstLine(said.substr(said.find(' ') + 1));
  toolchain.fingerprint = digestOf(said);
}

std::string rejectionByTriton(Executor & /*executor*/, const Toolchain & /*toolchain*/, const Args &flags) {
  for (const Flag &flag : groupFlags(flags)) {
    const std::string word = replaceAll(join(flag, "="), "num_", "num-");
    const auto numberAfter = [&](std::string_view start) {
      return word.starts_with(start) ? parseNumber<unsigned>(std::string_view(word).substr(start.size()))
                                     : std::nullopt;
    };
    const auto warps = numberAfter("--num-warps=");
    if (warps && (!std::has_single_bit(*warps) || *warps > 32))
      return word + " is not a power of two up to 32";
    if (!warps && !numberAfter("--num-stages=") && !numberAfter("-arch=sm_") &&
        !startsWithAny(word, Args{"--ptx-options=", "--disable-pass="}) &&
        !contains(tritonFamily().witnessFlags + Args{"--enable-fp-fusion=false", "--enable-fp-fusion=true"},
                  lowerCase(word)))
      return "it takes --num-warps=N, --num-stages=N, --enable-fp-fusion=false, --ptx-options=TEXT, "
             "--disable-pass=NAME and -arch=sm_NN, not " +
             word;
  }
  return "";
}

Gpu probeWithTriton(Executor &executor, const Toolchain &toolchain, const Args &runner,
                    const Args &architectureFlags) {
  Gpu gpu = gpuSeenIn(executor.trial(
      {{},
       RunStep{.command = runner + launcherCommand(toolchain) + Args{"--probe"}, .timeout = Seconds(120)}}));
  if (gpu.problem.empty() && !architectureFlags.empty() &&
      !architectureFlags.back().ends_with(gpu.architecture))
    gpu.problem = "the one here is " + gpu.architecture;
  return gpu;
}

} // namespace

const DeviceFamily &tritonFamily() {
  static const DeviceFamily family = {
      .family = Family::Triton,
      .language = Language::Python,
      .programs = {"python3", "python"},
      .howToGet = "get Triton and PyTorch with pip install triton torch numpy, or "
                  "from conda-forge, and put that Python on the PATH or in --cc",
      .usualFlags = {{"--num-warps=1", "--num-stages=1"},
                     {"--num-warps=4", "--num-stages=3"},
                     {"--num-warps=8", "--num-stages=2"}},
      .witnessFlags = fillingInactiveLanes("all"),
      .referenceNeedsGpu = false,
      .identify = identifyTriton,
      .rejection = rejectionByTriton,
      .referenceFlags = [](const Args &) { return Args{"--interpret"}; },
      .withoutContraction = [](const Args &flags) { return flags + Args{"--enable-fp-fusion=false"}; },
      .probe = probeWithTriton};
  return family;
}

Args launcherCommand(const Toolchain &toolchain) {
  return {toolchain.cDriver, "-B", resourceFolder() / "runtime/triton_launcher"};
}

Args fillingInactiveLanes(const std::string &place) { return {"--interpret", "--fill-inactive=" + place}; }

Strings launcherSaid(std::string_view log, std::string_view word) {
  const std::string start = fmt::format("wrongcode: triton {} ", word);
  Strings said;
  for (const std::string_view line : split(log, '\n'))
    if (line.starts_with(start))
      said.emplace_back(line.substr(start.size()));
  return said;
}

} // namespace wrongcode
