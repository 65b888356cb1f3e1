#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/sanitizer.h"

namespace wrongcode {

Evidence checkTypes(const Subject &subject) {
  const auto run = runSanitizer(
      subject, Family::Clang, hostTarget(), [&](const Toolchain &toolchain) -> std::optional<Setup> {
        const auto flags = typeSanitizerFlags(toolchain);
        if (!flags)
          return std::nullopt;
        return withEnvironment(withSerialOpenMp(subject.forChecking(toolchain, *flags)),
                               sanitizerOptions("TYSAN_OPTIONS", "print_stacktrace=1"));
      });
  const auto report = run ? findReport(subject, run->log, "ERROR: TypeSanitizer: ") : std::nullopt;
  return report ? witnessOf(subject, check::Types, *run, *report, "strict-aliasing")
                : silenceOf(subject, check::Types, run);
}

} // namespace wrongcode
