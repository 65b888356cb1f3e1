// The flags that checks and experiments build with.
#pragma once

#include "toolchain/toolchain.h"

namespace wrongcode {

Args memorySanitizerFlags();
Args threadSanitizerFlags();
/// For Clang, which has its own runtime only for the host.
Args ubsanWithGccRuntimeFlags();

/// What a program that is not sanitized has to load first, to load a library that was built with these flags.
/// ASan comes first.
Strings sanitizerRuntimesOf(Executor &executor, const Toolchain &toolchain, const Args &flags);
/// Clang's UBSan without its runtime, which is slow to link.
Args quickCheckFlags();

/// The C library's own checks, which need an -O level. LSan instruments nothing, and prints an abort's stack.
Args fortifyFlags();
/// Turns those checks off, even if the source itself defines _FORTIFY_SOURCE.
Args withoutFortifyFlags();

/// GCC's warnings that name undefined behaviour.
Strings undefinedBehaviourWarnings();

/// Clang's warnings, without "-W", of code that it accepts though the code is not valid, or hardly ever meant.
Strings warningsOfIllFormedCode();

/// Flags under which a macro or builtin that tells the optimisation level gives a fixed answer.
Args answerAsUnoptimised(const std::string &query);
Args answerAsOptimised(const std::string &query);

/// Flags under which Clang's macros name another compiler.
Strings disguiseOfClang();

/// Flags under which `_mm_setcsr` does nothing.
Args ignoreControlRegister(const Toolchain &toolchain);

/// For GCC. Clang has no such flags, and ignores or rejects these.
Args keepVariablesInOrder();
Args keepAllocations();

} // namespace wrongcode
