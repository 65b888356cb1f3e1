#include "toolchain/sanitizers.h"

#include "toolchain/compiler_family.h"
#include "toolchain/identify.h"
#include "toolchain/target.h"

namespace wrongcode {

// With its assertions on, libstdc++ instantiates std::string in the program, where MSan can follow it.
Args memorySanitizerFlags() {
  return {"-fsanitize=memory", "-fsanitize-memory-track-origins", "-D_GLIBCXX_ASSERTIONS"};
}

Args threadSanitizerFlags() { return {"-fsanitize=thread"}; }

Strings sanitizerRuntimesOf(Executor &executor, const Toolchain &toolchain, const Args &flags) {
  if (!hasFlagStarting(flags, "-fsanitize=address"))
    return {};
  Strings paths;
  // ASan intercepts __cxa_throw only if the C++ library is there when it starts.
  for (const std::string &name :
       compilerFamily(toolchain.family).sharedSanitizers + Strings{"libstdc++.so"}) {
    const BuildStep step = probeStep(toolchain.driver(Language::C) +
                                         Args{"-print-file-name=" + replaceAll(name, "{}", toolchain.target)},
                                     toolchain.fingerprint);
    if (const std::string path = firstLine(executor.trial({{step}}).steps[0].out.read());
        path.starts_with('/'))
      paths.push_back(path);
  }
  return paths;
}

// The runtime lacks the handlers of the two checks that are left out.
Args ubsanWithGccRuntimeFlags() {
  return {"-fsanitize=undefined,float-cast-overflow", "-fno-sanitize=function,vptr",
          "-fno-sanitize-link-runtime", "-lubsan"};
}

Args quickCheckFlags() { return {"-fsanitize=undefined,float-cast-overflow", "-fsanitize-trap=all"}; }

Args fortifyFlags() {
  return {"-U_FORTIFY_SOURCE", "-D_FORTIFY_SOURCE=3", "-fno-optimize-sibling-calls", "-fsanitize=leak", "-w"};
}

Args withoutFortifyFlags() { return {"-U_FORTIFY_SOURCE", "-U__OPTIMIZE__", "-w"}; }

Strings undefinedBehaviourWarnings() {
  return {"-Wsequence-point", "-Wrestrict", "-Waggressive-loop-optimizations", "-Wreturn-local-addr"};
}

Strings warningsOfIllFormedCode() {
  return {"main",
          "main-return-type",
          "return-type",
          "return-stack-address",
          "format",
          "format-security",
          "uninitialized",
          "unsequenced",
          "implicit-int",
          "implicit-function-declaration",
          "int-conversion",
          "incompatible-pointer-types",
          "incompatible-library-redeclaration",
          "deprecated-non-prototype",
          "array-bounds",
          "zero-length-array",
          "gnu-empty-struct",
          "excess-initializers",
          "tentative-definition-array",
          "undefined-internal",
          "undefined-inline",
          "missing-declarations",
          "null-dereference",
          "division-by-zero",
          "pointer-integer-compare",
          "extra-tokens"};
}

Args answerAsUnoptimised(const std::string &query) {
  if (query == "__builtin_constant_p")
    return {"-D" + query + "(...)=0"};
  if (query.ends_with("object_size"))
    return {"-D" + query + "(pointer,type)=((type)<2?~0ul:0ul)"};
  if (query == "__FINITE_MATH_ONLY__")
    return {"-U" + query, "-D" + query + "=0"};
  return {(query == "__NO_INLINE__" ? "-D" : "-U") + query};
}

Args answerAsOptimised(const std::string &query) {
  if (query.starts_with("__builtin"))
    return query == "__builtin_constant_p" ? Args{"-D" + query + "(...)=1"} : Args();
  return query == "__NO_INLINE__" ? Args{"-U" + query} : Args{"-U" + query, "-D" + query + "=1"};
}

// Were it to claim GCC 7 or later, glibc's headers would use types that Clang lacks.
Strings disguiseOfClang() {
  return {"-U__clang__",          "-U__clang_major__", "-U__llvm__",
          "-fgnuc-version=6.1.0", "-U__VERSION__",     "-D__VERSION__=\"6.1.0\""};
}

Args keepVariablesInOrder() { return {"-fno-toplevel-reorder"}; }

Args keepAllocations() { return {"-fno-allocation-dce"}; }

Args ignoreControlRegister(const Toolchain &toolchain) {
  return targetInfo(toolchain.target).hasSseIntrinsics
             ? Args{std::string(compilerFamily(toolchain.family).ignoringControlRegister)}
             : Args();
}

} // namespace wrongcode
