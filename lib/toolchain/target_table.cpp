// The architectures, a row each.
#include "toolchain/target.h"

namespace wrongcode {
namespace {

std::vector<TargetInfo::Extension> x86Features() {
  std::vector<TargetInfo::Extension> features;
  for (const std::string name :
       {"SSE3",       "SSSE3",      "SSE4_1",   "SSE4_2",   "POPCNT",     "AVX",         "AVX2",
        "FMA",        "BMI",        "BMI2",     "LZCNT",    "MOVBE",      "F16C",        "AVX512F",
        "AVX512VL",   "AVX512BW",   "AVX512DQ", "AVX512CD", "AVX512VBMI", "AVX512VBMI2", "AVX512VNNI",
        "AVX512BF16", "AVX512FP16", "AVXVNNI",  "GFNI"})
    features.push_back({replaceAll(lowerCase(name), "_", "."), "__" + name + "__"});
  return features;
}

Args x86Flags(const Strings &features) {
  Args flags;
  for (const std::string &feature : features)
    flags.push_back("-m" + feature);
  return flags;
}

Args armFlags(const Strings &features) { return {"-march=armv8-a+" + join(features, "+")}; }

Args riscvFlags(const Strings &features) {
  return {"-march=rv64gc" + std::string(features[0] == "v" ? "" : "_") + join(features, "_")};
}

} // namespace

const std::vector<TargetInfo> &targetTable() {
  static const std::vector<TargetInfo> table = {
      {.name = "x86_64",
       .aliases = {"amd64", "x86-64"},
       .qemuCpu = "max",
       .instructionSets = {{"x86-64-v2 (SSE4.2)", "x86-64-v2"},
                           {"x86-64-v3 (AVX2)", "x86-64-v3"},
                           {"x86-64-v4 (AVX-512)", "x86-64-v4"}},
       .features = x86Features(),
       .flagsEnabling = x86Flags,
       .withoutFma = {"-mno-fma", "-mno-fma4", "-mno-avx512f"},
       .linksWithGold = true,
       .hasSseIntrinsics = true,
       .llvmBackEnd = "X86",
       .litName = "x86"},
      {.name = "aarch64",
       .aliases = {"arm64"},
       .scalable = {.macro = "__ARM_FEATURE_SVE",
                    .fixedBitsMacro = "__ARM_FEATURE_SVE_BITS",
                    .qemuCpu = "max,sve-default-vector-length={bytes}",
                    .dejaGnuTarget = "aarch64_sve{bits}_hw",
                    .name = "SVE",
                    .march = "armv8.2-a+sve"},
       .instructionSets = {{"NEON", "armv8-a"}},
       .features = {{"crc", "__ARM_FEATURE_CRC32"},
                    {"lse", "__ARM_FEATURE_ATOMICS"},
                    {"fp16", "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC"},
                    {"dotprod", "__ARM_FEATURE_DOTPROD"},
                    {"i8mm", "__ARM_FEATURE_MATMUL_INT8"},
                    {"sve", "__ARM_FEATURE_SVE"},
                    {"sve2", "__ARM_FEATURE_SVE2"}},
       .flagsEnabling = armFlags,
       .withoutFma = {"-march=armv8-a"}, // it keeps the plain ones, but not FCMLA
       .llvmBackEnd = "AArch64",
       .litName = "aarch64"},
      {.name = "riscv64",
       .scalable = {.macro = "__riscv_vector",
                    .fixedBitsMacro = "__riscv_v_fixed_vlen",
                    .leastBitsMacro = "__riscv_v_min_vlen",
                    .qemuCpu = "rv64,v=true,vext_spec=v1.0,vlen={bits}" + std::string(AgnosticFill),
                    .dejaGnuTarget = "riscv_v",
                    .name = "RVV",
                    .march = "rv64gcv"},
       .features = {{"v", "__riscv_v"},
                    {"zba", "__riscv_zba"},
                    {"zbb", "__riscv_zbb"},
                    {"zbs", "__riscv_zbs"},
                    {"zicond", "__riscv_zicond"},
                    {"zfh", "__riscv_zfh"}},
       .flagsEnabling = riscvFlags,
       .marchChoosesLibraries = true,
       .llvmBackEnd = "RISC-V",
       .litName = "riscv"}};
  return table;
}

} // namespace wrongcode
