// The architectures, a row each.
#include "toolchain/target.h"

namespace wrongcode {
namespace {

TargetInfo x86Target() {
  std::vector<TargetInfo::Extension> features;
  for (const std::string name :
       {"SSE3",       "SSSE3",      "SSE4_1",   "SSE4_2",   "POPCNT",     "AVX",         "AVX2",
        "FMA",        "BMI",        "BMI2",     "LZCNT",    "MOVBE",      "F16C",        "AVX512F",
        "AVX512VL",   "AVX512BW",   "AVX512DQ", "AVX512CD", "AVX512VBMI", "AVX512VBMI2", "AVX512VNNI",
        "AVX512BF16", "AVX512FP16", "AVXVNNI",  "GFNI"})
    features.push_back({replaceAll(lowerCase(name), "_", "."), "__" + name + "__"});
  return {.name = "x86_64",
          .triple = "x86_64-linux-gnu",
          .machine = "x86_64",
          .emulator = "qemu-x86_64",
          .aliases = {"amd64", "x86-64"},
          .qemuCpu = "max",
          .instructionSets = {{"x86-64-v2 (SSE4.2)", "x86-64-v2"},
                              {"x86-64-v3 (AVX2)", "x86-64-v3"},
                              {"x86-64-v4 (AVX-512)", "x86-64-v4"}},
          .features = features,
          .flagsEnabling =
              [](const Strings &names) {
                Args flags;
                for (const std::string &name : names)
                  flags.push_back("-m" + name);
                return flags;
              },
          .withoutFma = {"-mno-fma", "-mno-fma4", "-mno-avx512f"},
          .hasSseIntrinsics = true,
          .upstream = {
              .llvmBackEnd = "X86",
              .litName = "x86",
              .dejaGnuTargets = {{"avx512", "avx512f_runtime"},
                                 {"x86-64-v4", "avx512f_runtime"},
                                 {"avx2", "avx2_runtime"},
                                 {"x86-64-v3", "avx2_runtime"},
                                 {"haswell", "avx2_runtime"},
                                 {"-mfma", "avx2_runtime"},
                                 {"-mavx", "avx_runtime"},
                                 {"sse4", "sse4_runtime"},
                                 {"x86-64-v2", "sse4_runtime"}},
              .explorerGccs =
                  "7.5=*g75 8.5=*g85 9.3=*g93 9.4=*g94 9.5=*g95 10.2=*g102 10.3=*g103 10.4=*g104 10.5=*g105 "
                  "11.2=*g112 11.3=*g113 11.4=*g114 12.1=*g121 12.2=*g122 12.3=*g123 12.4=*g124 12.5=*g125 "
                  "13.1=*g131 13.2=*g132 13.3=*g133 13.4=*g134 14.1=*g141 14.2=*g142 14.3=*g143 14.4=*g144 "
                  "15.1=*g151 15.2=*g152 15.3=*g153 16.1=*g161 16.2=*g162 *gsnapshot"}};
}

TargetInfo aarch64Target() {
  return {
      .name = "aarch64",
      .triple = "aarch64-linux-gnu",
      .machine = "aarch64",
      .emulator = "qemu-aarch64",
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
      .flagsEnabling = [](const Strings &names) { return Args{"-march=armv8-a+" + join(names, "+")}; },
      .optionFor = [](std::string_view march) -> std::string_view {
        return startsWithAny(march, Args{"armv", "native"}) ? "-march=" : "-mcpu=";
      },
      .withoutFma = {"-march=armv8-a"}, // it keeps the plain ones, but not FCMLA
      .upstream = {.llvmBackEnd = "AArch64",
                   .litName = "aarch64",
                   .explorerGccs =
                       "12.2=*arm64g1220 12.5=*arm64g1250 13.2=*arm64g1320 13.4=*arm64g1340 14.2=*arm64g1420 "
                       "14.3=*arm64g1430 15.1=*arm64g1510 15.2=*arm64g1520 16.1=*arm64g1610 *arm64gtrunk",
                   .explorerRoot = "arm64/gcc-15.2.0/aarch64-unknown-linux-gnu"}};
}

TargetInfo riscv64Target() {
  return {.name = "riscv64",
          .triple = "riscv64-linux-gnu",
          .machine = "riscv64",
          .emulator = "qemu-riscv64",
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
          .flagsEnabling =
              [](const Strings &names) {
                return Args{"-march=rv64gc" + std::string(names[0] == "v" ? "" : "_") + join(names, "_")};
              },
          .marchChoosesLibraries = true,
          .upstream = {.llvmBackEnd = "RISC-V",
                       .litName = "riscv",
                       .explorerGccs =
                           "12.2=rv64-*gcc1220 13.2=rv64-*gcc1320 14.1=rv64-*gcc1410 14.2=rv64-*gcc1420 "
                           "15.2=rv64-*gcc1520 16.1=rv64-*gcc1610 rv64-*gcctrunk",
                       .explorerRoot = "riscv64/gcc-14.2.0/riscv64-unknown-linux-gnu"}};
}

TargetInfo ppc64leTarget() {
  return {.name = "ppc64le",
          .triple = "powerpc64le-linux-gnu",
          .machine = "ppc64le",
          .emulator = "qemu-ppc64le",
          .aliases = {"ppc64el"},
          .qemuCpu = "power10",
          .instructionSets = {{"POWER8 (VSX)", "power8"}, {"POWER9", "power9"}, {"POWER10", "power10"}},
          .features = {{"power9", "_ARCH_PWR9"}, {"power10", "_ARCH_PWR10"}},
          .flagsEnabling = [](const Strings &names) { return Args{"-mcpu=" + names.back()}; },
          .optionFor = [](std::string_view) { return std::string_view("-mcpu="); },
          .upstream = {.llvmBackEnd = "PowerPC",
                       .litName = "powerpc",
                       .dejaGnuTargets = {{"power10", "power10_hw"}, {"power9", "p9vector_hw"}},
                       .explorerGccs = "12.2=*ppc64leg1220 14.2=*ppc64leg1420 *ppc64legtrunk",
                       .explorerRoot = "powerpc64le/gcc-14.2.0/powerpc64le-unknown-linux-gnu"}};
}

TargetInfo s390xTarget() {
  return {.name = "s390x",
          .triple = "s390x-linux-gnu",
          .machine = "s390x",
          .emulator = "qemu-s390x",
          .qemuCpu = "max",
          .instructionSets = {{"z13 (vectors)", "z13"}, {"z14", "z14"}, {"z15", "z15"}},
          .features = {{"z13", "__ARCH__>=11"}, {"z14", "__ARCH__>=12"}, {"z15", "__ARCH__>=13"}},
          .flagsEnabling = [](const Strings &names) { return Args{"-march=" + names.back()}; },
          .upstream = {.llvmBackEnd = "SystemZ",
                       .litName = "systemz",
                       .dejaGnuTargets = {{"z15", "s390_vxe2"}, {"z14", "s390_vxe"}, {"z13", "s390_vx"}},
                       .explorerGccs = "12.2=*s390xg1220 *s390xg1420",
                       .explorerRoot = "s390x/gcc-14.2.0/s390x-ibm-linux-gnu"}};
}

TargetInfo armhfTarget() {
  return {.name = "armhf",
          .triple = "arm-linux-gnueabihf",
          .machine = "armv7l",
          .emulator = "qemu-arm",
          .aliases = {"armv7", "armv7a", "armv8l"},
          .qemuCpu = "max",
          .instructionSets = {{"NEON", "neon"}},
          .features = {{"neon", "__ARM_NEON"}},
          .flagsEnabling = [](const Strings &) { return Args{"-mfpu=neon"}; },
          .optionFor = [](std::string_view march) -> std::string_view {
            return startsWithAny(march, Args{"armv", "native"})                    ? "-march="
                   : hasAnyText(march, Args{"neon", "fp"}) && !hasText(march, "+") ? "-mfpu="
                                                                                   : "-mcpu=";
          },
          .marchChoosesLibraries = true,
          .upstream = {.llvmBackEnd = "ARM",
                       .litName = "arm",
                       .dejaGnuTargets = {{"neon", "arm_neon_hw"}},
                       .explorerGccs = "12.2=*armg1220 14.2=*armg1420 *armgtrunk",
                       .explorerRoot = "arm/gcc-14.2.0/arm-unknown-linux-gnueabihf"}};
}

TargetInfo i686Target() {
  TargetInfo info = x86Target();
  info.name = info.machine = "i686";
  info.triple = "i686-linux-gnu";
  info.emulator = "qemu-i386";
  info.aliases = {"i386", "i586"};
  info.instructionSets = {{"SSE2", "pentium4"}, {"AVX2", "haswell"}};
  info.features.insert(info.features.begin(), {{"sse", "__SSE__"}, {"sse2", "__SSE2__"}});
  info.withoutExcessPrecision = {"-msse2", "-mfpmath=sse"};
  info.upstream.dejaGnuTargets.emplace_back("sse2", "sse2_runtime");
  info.upstream.explorerFlags = {"-m32"};
  return info;
}

} // namespace

const std::vector<TargetInfo> &targetTable() {
  static const std::vector<TargetInfo> table = {x86Target(),     aarch64Target(), riscv64Target(),
                                                ppc64leTarget(), s390xTarget(),   armhfTarget(),
                                                i686Target()};
  return table;
}

} // namespace wrongcode
