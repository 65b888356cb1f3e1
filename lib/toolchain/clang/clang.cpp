// Clang's row among the families.
#include "toolchain/compiler_family.h"

namespace wrongcode {
namespace {

Args clangLenientFlags(const Toolchain & /*clang*/) {
  return {"-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int", "-Wno-error=int-conversion",
          "-Wno-error=incompatible-pointer-types", "-Wno-error=return-type"};
}

Args clangAddressSanitizerFlags(const Toolchain &clang) {
  // Only `[]`, `[0]` and `[1]` at the end of a structure may run on.
  return Args{"-fsanitize=address,undefined,float-cast-overflow", "-D_GLIBCXX_ASSERTIONS"} +
         (isOlderVersion(clang.version, "15") ? Args() : Args{"-fstrict-flex-arrays=1"});
}

std::optional<Args> clangTypeSanitizerFlags(const Toolchain &clang) {
  return isOlderVersion(clang.version, "20") ? std::nullopt : std::optional(Args{"-fsanitize=type"});
}

} // namespace

const CompilerFamily &clangFamily() {
  static const CompilerFamily family = {
      .family = Family::Clang,
      .independent = Family::Gcc,
      .drivers = {"clang", "clang++"},
      .fortranName = "flang",
      .fortranLibraries = {"-lFortranRuntime", "-lFortranDecimal"},
      .openMpRuntime = "LLVM's libomp",
      .shipsOpenMpRuntime = false,
      .readsIr = true,
      .isCrossCompiler = true,
      .headerListingFlags = {},
      .optimisedFunctionsFlags = {},
      .vectorRemarkFlags = {"-Rpass=loop-vectorize|slp-vectorizer", "-fno-caret-diagnostics"},
      .cautiousFlags = {"-fno-strict-aliasing", "-fwrapv"},
      // It is a builtin that the header only declares, so it can be renamed to runtime/keep_rounding.c's.
      .ignoringControlRegister = "-D_mm_setcsr=wrongcode_ignore_mode",
      .pragmaForNoOptimisation = R"(clang\s+optimize\s+off)",
      .attributeForNoOptimisation = "__attribute__((optnone))",
      .linesForNoOptimisation = {"#pragma clang optimize off", "#pragma clang optimize on"},
      .sharedSanitizers = {"libclang_rt.asan-{}.so"},
      .conda = {{"clang", "clangxx", "compiler-rt"}, {"flang", "flang-rt_{}"}, {"llvm-openmp"}, false},
      .newestRelease = "23.1.3",
      .lenientFlags = clangLenientFlags,
      .addressSanitizerFlags = clangAddressSanitizerFlags,
      .typeSanitizerFlags = clangTypeSanitizerFlags};
  return family;
}

} // namespace wrongcode
