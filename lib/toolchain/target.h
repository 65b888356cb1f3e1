#pragma once

#include "support/strings.h"

namespace wrongcode {

/// All that differs between architectures.
struct TargetInfo {
  struct Extension {
    std::string name;
    std::string macro; ///< Defined by a compiler that may use it.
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

  std::string name;
  Strings aliases{};
  std::string qemuCpu{}; ///< Empty for QEMU's default.
  ScalableVectors scalable{};
  std::vector<InstructionSet> instructionSets{}; ///< For `doctor`, beside the scalable one.
  std::vector<Extension> features{};             ///< The oldest first, by the names that compilers give them.
  Args (*flagsEnabling)(const Strings &features) = nullptr; ///< On top of the baseline.
  Args withoutFma{}; ///< Takes away the instructions with which complex products are fused.
  bool marchChoosesLibraries = false;
  bool linksWithGold = false;
  bool hasSseIntrinsics = false;
  std::string llvmBackEnd{}; ///< As LLVM's tracker labels it.
  std::string litName{};
};

/// Hardware may overwrite RVV's agnostic lanes. QEMU otherwise keeps them, which hides a wrong tail or mask policy.
constexpr std::string_view AgnosticFill = ",rvv_ta_all_1s=true,rvv_ma_all_1s=true";

const std::vector<TargetInfo> &targetTable();

/// For a host that the table lacks, a row that knows nothing.
const TargetInfo &targetInfo(std::string_view target);

/// With "{bits}" and "{bytes}" filled in.
std::string withVectorBits(const std::string &text, int bits);

/// A target is an architecture, as `uname -m` names it.
const std::string &hostTarget();
const Strings &knownTargets();

/// Accepts "host" and the usual aliases (amd64, arm64). Throws for a name that is not known.
std::string parseTarget(std::string_view name);

std::string targetTriple(std::string_view target);

/// The Debian package with GCC for the target, which also brings the libraries and linker that Clang needs.
std::string gccPackage(std::string_view target, std::string_view major = "");

} // namespace wrongcode
