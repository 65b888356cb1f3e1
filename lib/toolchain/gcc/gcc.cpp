// GCC's row among the families.
#include "toolchain/compiler_family.h"

namespace wrongcode {
namespace {

Args gccLenientFlags(const Toolchain &gcc) {
  return isOlderVersion(gcc.version, "14") ? Args() : Args{"-fpermissive"};
}

Args gccAddressSanitizerFlags(const Toolchain & /*gcc*/) {
  // It expands a small memcpy in place, where ASan does not see it overlap.
  return {"-fsanitize=address,undefined,float-cast-overflow", "-D_GLIBCXX_ASSERTIONS", "-fno-builtin-memcpy"};
}

} // namespace

const CompilerFamily &gccFamily() {
  static const CompilerFamily family = {
      .family = Family::Gcc,
      .independent = Family::Clang,
      .drivers = {"gcc", "g++"},
      .fortranName = "gfortran",
      .fortranLibraries = {"-lgfortran"},
      .openMpRuntime = "GCC's libgomp",
      .shipsOpenMpRuntime = true,
      .readsIr = false,
      .isCrossCompiler = false,
      .headerListingFlags = {"-fno-canonical-system-headers"},
      .optimisedFunctionsFlags = {"-fdump-tree-ccp1=stdout"}, // this pass runs at each level but -O0
      .vectorRemarkFlags = {"-fopt-info-vec-optimized"},
      .cautiousFlags = {"-fno-strict-aliasing", "-fwrapv", "-fno-aggressive-loop-optimizations"},
      .ignoringControlRegister = "-D__builtin_ia32_ldmxcsr(value)=(void)(value)",
      .pragmaForNoOptimisation = R"(GCC\s+optimize\W+O?0)",
      .attributeForNoOptimisation = R"(__attribute__((optimize("O0"))))",
      .linesForNoOptimisation = {"#pragma GCC push_options\n#pragma GCC optimize(\"O0\")",
                                 "#pragma GCC pop_options"},
      .sharedSanitizers = {"libasan.so", "libubsan.so"},
      .conda = {{"gcc_impl_{}", "gxx_impl_{}"}, {"gfortran_impl_{}"}, {}, true},
      .newestRelease = "16.2.0",
      .lenientFlags = gccLenientFlags,
      .addressSanitizerFlags = gccAddressSanitizerFlags,
      .typeSanitizerFlags = [](const Toolchain &) { return std::optional<Args>(); }};
  return family;
}

} // namespace wrongcode
