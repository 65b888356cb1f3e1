#include "bisect/devices/knowledge.h"

#include "toolchain/compiler_family.h"
#include "toolchain/nvcc/nvcc.h"

namespace wrongcode {
namespace {

/// `level` is the flags that set ptxas's level, but for the number.
DeviceKnowledge withPtxas(DeviceKnowledge knowledge, const Args &level) {
  for (const int number : {1, 2, 3}) {
    Args off = level;
    off.back() += std::to_string(number - 1);
    knowledge.passes.push_back({fmt::format("ptxas -O{}", number), off, "ptxas"});
  }
  knowledge.settings.push_back({"ptxas -O", level, {0, 1, 2, 3}});
  return knowledge;
}

DeviceKnowledge nvccKnowledge() {
  return withPtxas({.passes = {{"the host compiler", {"-O0"}}, {"NVVM", {"-Xcicc", "-O0"}}},
                    .settings = {},
                    .workarounds = {"--fmad=false", "--prec-div=true", "--prec-sqrt=true", "--ftz=false",
                                    "-Xcompiler -fno-strict-aliasing", "-Xcompiler -fwrapv"},
                    .withoutPasses = "the cell's other flags, or what -G changes beside optimisation",
                    .spelledOut = nvccFlagsInParts},
                   {"-Xptxas", "-O"});
}

DeviceKnowledge tritonKnowledge() {
  DeviceKnowledge knowledge = {
      .passes = {},
      .settings = {{"num_warps", {"--num-warps="}, {1, 2, 4, 8, 16}},
                   {"num_stages", {"--num-stages="}, {1, 2, 3, 4}}},
      .workarounds = {"--enable-fp-fusion=false"},
      .withoutPasses = "how Triton lowers the kernel and spreads it over threads, or the interpreter",
      .spelledOut = [](const Args &flags) { return flags; }};
  for (const std::string name :
       {"combine", "reorder_broadcast", "loop_unroll", "coalesce", "remove_layout_conversions",
        "optimize_thread_locality", "optimize_dot_operands", "loop_aware_cse", "fuse_nested_loops",
        "triton_licm", "combine_tensor_select_and_if", "pipeline", "prefetch", "reorder_instructions",
        "llvm"})
    knowledge.passes.push_back({name == "llvm" ? "LLVM" : name, {"--disable-pass=" + name}});
  return withPtxas(knowledge, {"--ptx-options=-O"});
}

} // namespace

const DeviceKnowledge &deviceKnowledge(Family family) {
  static const DeviceKnowledge nvcc = nvccKnowledge();
  static const DeviceKnowledge triton = tritonKnowledge();
  return rowFor<DeviceKnowledge>(family, {{Family::Nvcc, &nvcc}, {Family::Triton, &triton}});
}

} // namespace wrongcode
