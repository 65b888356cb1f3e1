#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/sanitizer.h"

namespace wrongcode {

std::optional<bool> dependsOnUnsetMemory(const Subject &subject) {
  const Toolchain *clang = subject.panel.first(Family::Clang, subject.target());
  if (clang == nullptr)
    return std::nullopt;
  const auto filled = [&](const std::string &stack, const std::string &heap, bool fresh) {
    Setup setup = withEnvironment(
        withSerialOpenMp(subject.forChecking(*clang, {"-g0", "-ftrivial-auto-var-init=" + stack})),
        "MALLOC_PERTURB_=" + heap);
    setup.environment.emplace_back("GLIBC_TUNABLES=glibc.malloc.tcache_count=0"); // its blocks are not filled
    setup.fresh = fresh;
    return subject.outcomeOf(setup);
  };
  const auto zeroes = filled("zero", "255", false);
  const auto pattern = filled("pattern", "85", false);
  if (!pattern || !subject.same(zeroes, filled("zero", "255", true)))
    return std::nullopt;
  return subject.differ(zeroes, pattern);
}

Evidence checkMemory(const Subject &subject, const Monitored &monitored) {
  const auto run = runSanitizer(subject, Family::Clang, hostTarget(), [&](const Toolchain &toolchain) {
    return withEnvironment(withSerialOpenMp(subject.forChecking(toolchain, memorySanitizerFlags())),
                           sanitizerOptions("MSAN_OPTIONS", "allocator_may_return_null=1"));
  });
  const auto report = run ? findReport(subject, run->log, "WARNING: MemorySanitizer: ") : std::nullopt;
  if (!report)
    return silenceOf(subject, check::Memory, run);
  const bool seesAll =
      monitored.outcome && monitored.find("uninstrumented") == nullptr && subject.prebuilt().empty();
  if (!seesAll && dependsOnUnsetMemory(subject) != true)
    return evidenceOf(check::Memory, Evidence::NotRun,
                      "it stopped at a value from library code or an intrinsic that it cannot follow; that "
                      "is no sign of a fault");
  return witnessOf(subject, check::Memory, *run, *report, "uninitialized-read");
}

} // namespace wrongcode
