// The architectures that programs are built for.
#pragma once

#include "support/strings.h"

namespace wrongcode {

/// All that differs between architectures, but for what runs on them: that is in runtime/targets/NAME.h.
struct TargetInfo {
  struct Extension {
    std::string name;
    std::string macro; ///< As `FlagFacts::defines` takes it.
  };

  /// Empty where the vectors have a fixed length. "{bits}" and "{bytes}" stand for the length.
  struct ScalableVectors {
    std::string macro;
    std::string fixedBitsMacro;
    std::string leastBitsMacro;
    std::string qemuCpu;
    std::string dejaGnuTarget;
    std::string name;
    std::string march;
  };

  struct InstructionSet {
    std::string name;
    std::string march;
  };

  struct Upstream {
    std::string llvmBackEnd; ///< As LLVM's tracker labels it.
    std::string litName;
    /// Part of a -m flag, and GCC's name for what the machine that runs such a test must have.
    std::vector<std::pair<std::string, std::string>> dejaGnuTargets{};
    /// Compiler Explorer's ids for GCC, as "VERSION=ID ... NEWEST". An id for C has a "c" where the "*" stands.
    std::string explorerGccs{};
    std::string explorerRoot{}; ///< The cross GCC whose headers its Clangs need.
    Args explorerFlags{};       ///< In place of that, where its x86-64 compilers build for this target too.
  };

  std::string name;
  std::string triple;  ///< As Debian has it.
  std::string machine; ///< As `uname -m` says it.
  std::string emulator;
  Strings aliases{};
  std::string qemuCpu{}; ///< Empty for QEMU's default.
  ScalableVectors scalable{};
  std::vector<InstructionSet> instructionSets{}; ///< For `doctor`, beside the scalable one.
  std::vector<Extension> features{};             ///< The oldest first, by the names that compilers give them.
  Args (*flagsEnabling)(const Strings &features) = nullptr; ///< On top of the baseline.
  /// The option that takes a value of `--march`.
  std::string_view (*optionFor)(std::string_view march) = [](std::string_view) {
    return std::string_view("-march=");
  };
  Args withoutFma{}; ///< Takes away the instructions with which complex products are fused.
  Args withoutExcessPrecision{};
  bool marchChoosesLibraries = false;
  bool hasSseIntrinsics = false;
  Upstream upstream{};
};

/// Hardware may overwrite RVV's agnostic lanes. QEMU otherwise keeps them, which hides a wrong tail or mask policy.
constexpr std::string_view AgnosticFill = ",rvv_ta_all_1s=true,rvv_ma_all_1s=true";

const std::vector<TargetInfo> &targetTable();

/// For one that the table lacks, a row that knows only its name.
const TargetInfo &targetInfo(std::string_view target);

/// With "{bits}" and "{bytes}" filled in.
std::string withVectorBits(const std::string &text, int bits);

const std::string &hostTarget();
const Strings &knownTargets();

/// Accepts "host" and the usual aliases (amd64, arm64). Throws for a name that is not known.
std::string parseTarget(std::string_view name);

/// A triple's architecture, as the table names it if it is there.
std::string targetOfTriple(std::string_view triple);

inline const std::string &targetTriple(std::string_view target) { return targetInfo(target).triple; }

/// The first part of that.
std::string targetArchitecture(std::string_view target);

/// Where a cross compiler's shared libraries lie, for QEMU.
inline std::string emulatorPrefixVariable(std::string_view target) {
  return "QEMU_LD_PREFIX=/usr/" + targetTriple(target);
}

/// Nothing for an empty value.
Args flagsForMarch(std::string_view target, const std::string &march);

/// Whether it is one of the options that those flags use.
bool namesCpu(std::string_view flag);

/// Tells a source of lib/runtime where the target's probes are.
std::string probesMacro(std::string_view target);

/// The Debian package with GCC for the target, which also brings the libraries and linker that Clang needs.
std::string gccPackage(std::string_view target, std::string_view major = "");

} // namespace wrongcode
