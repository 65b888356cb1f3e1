// What is known of QEMU: how to start it, and how it fails.
#include "toolchain/emulator.h"

#include "support/pattern.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Hardware may overwrite these lanes. QEMU otherwise keeps them, which hides a wrong tail or mask policy.
constexpr std::string_view AgnosticFill = ",rvv_ta_all_1s=true,rvv_ma_all_1s=true";

} // namespace

Words qemuOptions(const std::string &target, std::optional<int> vectorBits) {
  if (target == "x86_64")
    return {"-cpu", "max"};
  if (target == "aarch64" && vectorBits)
    return {"-cpu", fmt::format("max,sve-default-vector-length={}", *vectorBits / 8)};
  if (target == "riscv64" && vectorBits)
    return {"-cpu", fmt::format("rv64,v=true,vext_spec=v1.0,vlen={}{}", *vectorBits, AgnosticFill)};
  return {};
}

std::optional<Runner> withoutAgnosticFill(Runner runner) {
  for (std::string &word : runner.command)
    if (word.ends_with(AgnosticFill)) {
      word.resize(word.size() - AgnosticFill.size());
      return runner;
    }
  return std::nullopt;
}

std::string emulatorCrashPattern() {
  return join(Words{"qemu[-_a-z0-9]*: .*: Assertion ",
                    "qemu[-_a-z0-9]*: (QEMU internal SIG|fatal: |unhandled CPU exception|Unable to reserve )",
                    "qemu[-_a-z0-9]*: .*allocate .*(translator|jit) buffer",
                    "ERROR:[^ ]*/(tcg|target|linux-user|fpu)/[^ ]*:[0-9]+:", // an assertion of GLib's
                    "GLib-ERROR .*failed to allocate", ": tcg fatal error"},
              "|");
}

std::string emulatorCrash(const Runner &runner, const Outcome &outcome) {
  // Whatever the ending, for the process that crashed may be a child of the program's.
  if (runner.command.empty() || outcome.err.empty())
    return "";
  static const Pattern crash(emulatorCrashPattern());
  const std::string said = outcome.err.read();
  for (const std::string_view whole : split(said, '\n')) {
    constexpr size_t longestMessage = 1000; // it may follow a line that the program had begun
    const std::string line(whole.substr(whole.size() - std::min(whole.size(), longestMessage)));
    if (crash.occursIn(line))
      return fmt::format("the emulator itself crashed ({}); name a newer one in --runner",
                         abbreviate(line, 200));
  }
  return "";
}

} // namespace wrongcode
