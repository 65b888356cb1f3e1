// MSan, and an experiment for where that cannot follow.
#include "toolchain/sanitizers.h"
#include "toolchain/target.h"
#include "triage/checks/sanitizer.h"

namespace wrongcode {

namespace {

bool isClosingBrace(const Location &location) {
  const std::string line = sourceLine(location);
  return location.column > 0 && location.column <= line.size() && line[location.column - 1] == '}';
}

Evidence checkWithMsan(const CheckContext &program) {
  const auto runWith = [&](const Args &more) {
    return runSanitizer(program, Family::Clang, hostTarget(), [&](const Toolchain &toolchain) {
      return withEnvironment(withSerialOpenMp(program.forChecking(toolchain, memorySanitizerFlags() + more)),
                             sanitizerOptions(program, "MSAN_OPTIONS", "allocator_may_return_null=1"));
    });
  };
  const auto reportOf = [&](const std::optional<SanitizerRun> &run) {
    return run ? findReport(program, run->log, "WARNING: MemorySanitizer: ") : std::nullopt;
  };
  auto run = runWith({});
  auto report = reportOf(run);
  // In C a function may end without a value if its caller does not use one, but MSan checks each as it returns.
  if (report && report->location && isClosingBrace(*report->location)) {
    run = runWith({"-fno-sanitize-memory-param-retval"});
    report = reportOf(run);
  }
  if (!report)
    return silenceOf(program, CheckId::Memory, run);
  Evidence witness = witnessOf(program, CheckId::Memory, *run, *report, FaultKind::UninitializedRead);
  witness.readsUnsetLocal =
      hasText(report->text, " in the stack frame") && !hasText(report->text, "allocation of 'retval'");
  return witness;
}

} // namespace

std::optional<bool> dependsOnUnsetMemory(const CheckContext &program) {
  const bool isFortran = program.kernel.language() == Language::Fortran;
  const Toolchain *compiler = program.firstChecker(isFortran ? Family::Gcc : Family::Clang, program.target());
  if (compiler == nullptr)
    return std::nullopt;
  const auto filled = [&](const std::string &stack, const std::string &heap, bool fresh) {
    BuildConfig config = withEnvironment(
        withSerialOpenMp(program.forChecking(*compiler, {"-g0", "-ftrivial-auto-var-init=" + stack})),
        "MALLOC_PERTURB_=" + heap);
    config.environment.emplace_back(
        "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"); // its blocks are not filled
    config.fresh = fresh;
    return program.outcomeOf(config);
  };
  const auto zeroes = filled("zero", "255", false);
  const auto pattern = filled("pattern", "85", false);
  if (!pattern || !program.same(zeroes, filled("zero", "255", true)))
    return std::nullopt;
  return program.differ(zeroes, pattern);
}

std::vector<Evidence> checkMemory(const CheckContext &program, const Monitored &monitored) {
  const bool seesAll =
      monitored.outcome && monitored.find("uninstrumented") == nullptr && program.prebuilt().empty();
  const Evidence msan = program.isHosted()
                            ? evidenceOf(CheckId::Memory, Evidence::NotRun, std::string(NeedsWholeProcess))
                            : checkWithMsan(program);
  if (msan.result == Evidence::Clean || msan.didNotBuild || (msan.result == Evidence::Witness && seesAll))
    return {msan};
  // Its report may be of code that it cannot follow, even if the program has a fault elsewhere.
  const bool isSuspected = msan.result == Evidence::Witness && dependsOnUnsetMemory(program) == true;
  if (isSuspected && monitored.find("padding-bytes") != nullptr)
    return {msan};
  std::vector<Evidence> found = checkWithValgrind(program);
  if (isSuspected)
    return found[0].result == Evidence::Witness ? found : std::vector{msan};
  const bool isCovered = found[0].result == Evidence::Clean && dependsOnUnsetMemory(program) == false;
  found.insert(
      found.begin(),
      msan.result == Evidence::NotRun
          ? msan
          : evidenceOf(CheckId::Memory, Evidence::NotRun,
                       "it stopped at a value from library code or an intrinsic that it cannot follow; that "
                       "is no sign of a fault"));
  found[0].hasStandIn = isCovered && msan.result == Evidence::Witness;
  return found;
}

} // namespace wrongcode
