#pragma once

#include "toolchain/toolchain.h"

namespace wrongcode {

/// UBSan and ASan together.
Words addressSanitizerFlags(const Toolchain &toolchain);
Words memorySanitizerFlags();
Words threadSanitizerFlags();
/// Clang's UBSan without its runtime, which is slow to link.
Words quickCheckFlags();
std::optional<Words> typeSanitizerFlags(const Toolchain &toolchain);

/// The C library's own checks, which need an -O level. LSan instruments nothing, and prints an abort's stack.
Words fortifyFlags();
/// Turns those checks off, even if the source itself defines _FORTIFY_SOURCE.
Words withoutFortifyFlags();

/// GCC's warnings that name undefined behaviour.
Words undefinedBehaviourWarnings();

/// Clang's warnings, without "-W", of code that it accepts though the code is not valid, or hardly ever meant.
Words warningsOfIllFormedCode();

/// Flags under which a macro or builtin that tells the optimisation level gives a fixed answer.
Words answerAsUnoptimised(const std::string &query);
Words answerAsOptimised(const std::string &query);

/// Flags under which Clang's macros name another compiler.
Words disguiseOfClang();

/// Flags under which `_mm_setcsr` does nothing.
Words ignoreControlRegister(const Toolchain &toolchain);

} // namespace wrongcode
