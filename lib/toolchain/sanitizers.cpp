#include "toolchain/sanitizers.h"

namespace wrongcode {

Words addressSanitizerFlags(const Toolchain &toolchain) {
  const Words flags = {"-fsanitize=address,undefined,float-cast-overflow", "-D_GLIBCXX_ASSERTIONS"};
  // GCC expands a small memcpy in place, where ASan does not see it overlap.
  if (toolchain.family == Family::Gcc)
    return flags + Words{"-fno-builtin-memcpy"};
  // Only `[]`, `[0]` and `[1]` at the end of a structure may run on. Adding 0 to null is harmless, and valid in C2y.
  return flags + (isOlderVersion(toolchain.version, "15") ? Words() : Words{"-fstrict-flex-arrays=1"}) +
         Words{"-fno-sanitize=pointer-overflow"};
}

// With its assertions on, libstdc++ instantiates std::string in the program, where MSan can follow it.
Words memorySanitizerFlags() {
  return {"-fsanitize=memory", "-fsanitize-memory-track-origins", "-D_GLIBCXX_ASSERTIONS"};
}

Words threadSanitizerFlags() { return {"-fsanitize=thread"}; }

Words quickCheckFlags() { return {"-fsanitize=undefined,float-cast-overflow", "-fsanitize-trap=all"}; }

std::optional<Words> typeSanitizerFlags(const Toolchain &toolchain) {
  return toolchain.family == Family::Clang && !isOlderVersion(toolchain.version, "20")
             ? std::optional(Words{"-fsanitize=type"})
             : std::nullopt;
}

Words fortifyFlags() {
  return {"-U_FORTIFY_SOURCE", "-D_FORTIFY_SOURCE=3", "-fno-optimize-sibling-calls", "-fsanitize=leak", "-w"};
}

Words withoutFortifyFlags() { return {"-U_FORTIFY_SOURCE", "-U__OPTIMIZE__", "-w"}; }

Words undefinedBehaviourWarnings() {
  return {"-Wsequence-point", "-Wrestrict", "-Waggressive-loop-optimizations", "-Wreturn-local-addr"};
}

Words warningsOfIllFormedCode() {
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

Words answerAsUnoptimised(const std::string &query) {
  if (query == "__builtin_constant_p")
    return {"-D" + query + "(...)=0"};
  if (query.ends_with("object_size"))
    return {"-D" + query + "(pointer,type)=((type)<2?~0ul:0ul)"};
  if (query == "__FINITE_MATH_ONLY__")
    return {"-U" + query, "-D" + query + "=0"};
  return {(query == "__NO_INLINE__" ? "-D" : "-U") + query};
}

Words answerAsOptimised(const std::string &query) {
  if (query.starts_with("__builtin"))
    return query == "__builtin_constant_p" ? Words{"-D" + query + "(...)=1"} : Words();
  return query == "__NO_INLINE__" ? Words{"-U" + query} : Words{"-U" + query, "-D" + query + "=1"};
}

// Were it to claim GCC 7 or later, glibc's headers would use types that Clang lacks.
Words disguiseOfClang() {
  return {"-U__clang__",          "-U__clang_major__", "-U__llvm__",
          "-fgnuc-version=6.1.0", "-U__VERSION__",     "-D__VERSION__=\"6.1.0\""};
}

Words ignoreControlRegister(const Toolchain &toolchain) {
  if (toolchain.target != "x86_64")
    return {};
  // In Clang it is a builtin that the header only declares, so it can be renamed to runtime/keep_rounding.c's.
  return {toolchain.family == Family::Gcc ? "-D__builtin_ia32_ldmxcsr(value)=(void)(value)"
                                          : "-D_mm_setcsr=wrongcode_ignore_mode"};
}

} // namespace wrongcode
