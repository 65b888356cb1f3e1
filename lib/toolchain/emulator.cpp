// What is known of QEMU: how to start it, and how it fails.
#include "toolchain/emulator.h"

#include "support/pattern.h"
#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {

Args qemuOptions(const std::string &target, std::optional<int> vectorBits) {
  const TargetInfo &info = targetInfo(target);
  const std::string cpu = vectorBits ? withVectorBits(info.scalable.qemuCpu, *vectorBits) : info.qemuCpu;
  return cpu.empty() ? Args() : Args{"-cpu", cpu};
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
  return join(
      Strings{"qemu[-_a-z0-9]*: .*: Assertion ",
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
