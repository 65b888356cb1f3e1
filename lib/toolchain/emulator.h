#pragma once

#include "toolchain/runner.h"

namespace wrongcode {

/// What follows `qemu-TARGET` to get a CPU with vectors of this length.
Args qemuOptions(const std::string &target, std::optional<int> vectorBits);

/// The same runner, but RVV's agnostic lanes keep their values. Nothing if it does not fill them.
std::optional<Runner> withoutAgnosticFill(Runner runner);

/// Finds the line that QEMU prints when it, and not the program, fails. Valid for `grep -E` too.
std::string emulatorCrashPattern();

/// What the emulator said as it crashed, if it did; empty otherwise.
std::string emulatorCrash(const Runner &runner, const Outcome &outcome);

} // namespace wrongcode
