// TypeSanitizer.
#include "toolchain/compiler_family.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks/sanitizer.h"

namespace wrongcode {

std::vector<Evidence> checkTypes(const CheckContext &program) {
  const auto run = runSanitizer(
      program, Family::Clang, hostTarget(), [&](const Toolchain &toolchain) -> std::optional<BuildConfig> {
        const auto flags = compilerFamily(toolchain.family).typeSanitizerFlags(toolchain);
        if (!flags)
          return std::nullopt;
        return withEnvironment(withSerialOpenMp(program.forChecking(toolchain, *flags)),
                               sanitizerOptions(program, "TYSAN_OPTIONS", "print_stacktrace=1"));
      });
  std::vector<Evidence> found;
  for (const SanitizerReport &report : findReports(program, run ? run->log : "", "ERROR: TypeSanitizer: "))
    found.push_back(witnessOf(program, CheckId::Types, *run, report, FaultKind::StrictAliasing));
  return found;
}

} // namespace wrongcode
