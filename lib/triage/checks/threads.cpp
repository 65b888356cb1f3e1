// TSan.
#include "toolchain/openmp.h"
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks/sanitizer.h"

namespace wrongcode {

Evidence checkThreads(const CheckContext &program) {
  if (program.isHosted())
    return evidenceOf(CheckId::Threads, Evidence::NotRun, std::string(NeedsWholeProcess));
  // Without Archer, TSan does not see OpenMP's synchronisation and reports races that are none.
  const auto run = runSanitizer(
      program, Family::Clang, hostTarget(), [&](const Toolchain &toolchain) -> std::optional<BuildConfig> {
        const auto archer = archerLibrary(toolchain);
        if (program.usesOpenMp() && !archer)
          return std::nullopt;
        BuildConfig config = program.forChecking(toolchain, threadSanitizerFlags());
        config.environment = {
            sanitizerOptions(program, "TSAN_OPTIONS",
                             std::string("halt_on_error=1:report_thread_leaks=0:detect_deadlocks=0") +
                                 (program.usesOpenMp() ? ":ignore_noninstrumented_modules=1" : ""))};
        if (program.usesOpenMp())
          config.environment.push_back("OMP_TOOL_LIBRARIES=" + archer->string());
        return config;
      });
  if (!run && program.usesOpenMp())
    return evidenceOf(CheckId::Threads, Evidence::NotRun,
                      "for OpenMP it needs Archer; install libomp-" WRONGCODE_LLVM_MAJOR "-dev");
  const auto report = run ? findReport(program, run->log, "WARNING: ThreadSanitizer: ") : std::nullopt;
  if (!report || !(report->headline.starts_with("data race") || hasText(report->headline, "use-after-free")))
    return silenceOf(program, CheckId::Threads, run);
  if (program.sourcesMention({"thread_fence", "__sync_synchronize", "omp flush"}))
    return evidenceOf(CheckId::Threads, Evidence::NotRun,
                      "it does not follow fences, so its report may be false: " + report->excerpt);
  return witnessOf(program, CheckId::Threads, *run, *report, FaultKind::DataRace);
}

} // namespace wrongcode
