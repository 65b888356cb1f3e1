// TypeSanitizer.
#include "toolchain/compiler_family.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks/sanitizer.h"

namespace wrongcode {

Evidence checkTypes(const CheckContext &program) {
  const auto run = runSanitizer(
      program, Family::Clang, hostTarget(), [&](const Toolchain &toolchain) -> std::optional<BuildConfig> {
        const auto flags = compilerFamily(toolchain.family).typeSanitizerFlags(toolchain);
        if (!flags)
          return std::nullopt;
        return withEnvironment(withSerialOpenMp(program.forChecking(toolchain, *flags)),
                               sanitizerOptions("TYSAN_OPTIONS", "print_stacktrace=1"));
      });
  const auto report = run ? findReport(program, run->log, "ERROR: TypeSanitizer: ") : std::nullopt;
  return report ? witnessOf(program, CheckId::Types, *run, *report, FaultKind::StrictAliasing)
                : silenceOf(program, CheckId::Types, run);
}

} // namespace wrongcode
