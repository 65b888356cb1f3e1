#include "bisect/features.h"

namespace wrongcode {

Words featuresOf(std::string_view target, const FlagFacts &facts) {
  Words features;
  const auto addIfDefined = [&](const std::string &feature, const std::string &macro) {
    if (facts.macros.contains(macro))
      features.push_back(feature);
  };
  if (target == "x86_64")
    for (const std::string name :
         {"SSE3",       "SSSE3",      "SSE4_1",   "SSE4_2",   "POPCNT",     "AVX",         "AVX2",
          "FMA",        "BMI",        "BMI2",     "LZCNT",    "MOVBE",      "F16C",        "AVX512F",
          "AVX512VL",   "AVX512BW",   "AVX512DQ", "AVX512CD", "AVX512VBMI", "AVX512VBMI2", "AVX512VNNI",
          "AVX512BF16", "AVX512FP16", "AVXVNNI",  "GFNI"})
      addIfDefined(replaceAll(lowerCase(name), "_", "."), "__" + name + "__");
  if (target == "aarch64")
    for (const auto &[feature, macro] : {std::pair{"crc", "CRC32"},
                                         {"lse", "ATOMICS"},
                                         {"fp16", "FP16_VECTOR_ARITHMETIC"},
                                         {"dotprod", "DOTPROD"},
                                         {"i8mm", "MATMUL_INT8"},
                                         {"sve", "SVE"},
                                         {"sve2", "SVE2"}})
      addIfDefined(feature, std::string("__ARM_FEATURE_") + macro);
  if (target == "riscv64")
    for (const std::string name : {"v", "zba", "zbb", "zbs", "zicond", "zfh"})
      addIfDefined(name, "__riscv_" + name);
  return features;
}

Words flagsEnabling(std::string_view target, const Words &features) {
  if (features.empty())
    return {};
  if (target == "aarch64")
    return {"-march=armv8-a+" + join(features, "+")};
  if (target == "riscv64")
    return {"-march=rv64gc" + std::string(features[0] == "v" ? "" : "_") + join(features, "_")};
  Words flags;
  for (const std::string &feature : features)
    flags.push_back("-m" + feature);
  return flags;
}

} // namespace wrongcode
