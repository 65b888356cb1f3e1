#include "triage/kernel_check.h"

#include "kernel/project/survey.h"
#include "localize/outline.h"
#include "triage/triage_context.h"

#include <fmt/format.h>

namespace wrongcode {

KernelCheck checkKernel(CheckerToolchains &checkers, const Kernel &given, const BuildConfig &config) {
  Session &session = checkers.session;
  KernelCheck kernelCheck;
  const Kernel kernel = surveyed(session, given, config);
  const CellResult result = tryCell(session, kernel, config);
  if (!result.outcome) {
    kernelCheck.error = fmt::format("{} does not {} with {}:\n{}", kernel.name,
                                    result.status == Status::Skipped ? "run" : "build",
                                    config.toolchain->id(), result.reason);
    return kernelCheck;
  }
  const CheckContext program(checkers, kernel, config, result.outcome);
  const CheckResults checks = runChecks(program, true);
  kernelCheck.evidence = checks.evidence;
  dropRepeatedQuestions(kernelCheck.evidence);
  Outlines outlines(kernel, std::bind_front(&CheckContext::askHelper, &program));
  const auto add = [&](const Evidence &witness) {
    if (const auto first = std::ranges::find(kernelCheck.faults, witness.kind, &TriageResult::kind);
        first == kernelCheck.faults.end())
      kernelCheck.faults.push_back(resultFor(witness));
    else if (isFault(witness))
      addAlsoFound(*first, witness);
  };
  for (const Evidence *fault : checks.faults())
    add(*fault);
  // A program that varies by itself, or has no meaning, fails every experiment.
  const Evidence *varies = checks.find(CheckId::Reruns, Evidence::Witness);
  if (kernelCheck.faults.empty())
    for (const Evidence &witness : probeUnspecified(program, checks))
      if (varies == nullptr || witness.kind == FaultKind::PaddingBytes)
        add(witness);
  if (kernelCheck.faults.empty() && varies != nullptr)
    add(*varies);
  for (TriageResult &fault : kernelCheck.faults)
    if (fault.location)
      outlines.nameFunction(*fault.location);
  if (const Ending &ending = result.outcome->ending;
      kernelCheck.faults.empty() && !kernel.options.isProper(ending))
    kernelCheck.error =
        fmt::format("{} {}, so it may not have reached the code to be checked\n{}", kernel.name,
                    endingInWords(ending), firstLines(result.outcome->err.read(), 10));
  return kernelCheck;
}

std::vector<KernelCheck> checkKernels(Session &session, const Matrix &matrix) {
  std::vector<KernelCheck> kernelChecks;
  std::vector<BuildConfig> configs;
  Strings seen;
  for (const Cell &cell : matrix.cells) {
    if (!cell.reference)
      continue;
    const Cell &reference = matrix.references[*cell.reference];
    const BuildConfig config = referenceToExamine(cell.config, reference.config);
    const Digest key = keyAcrossCompilers(*cell.kernel, config);
    if (!contains(seen, key)) {
      seen.push_back(key);
      kernelChecks.push_back({.reference = &reference, .faults = {}, .evidence = {}, .error = {}});
      configs.push_back(config);
    }
  }
  CheckerToolchains checkers(session);
  session.executor.forEach(kernelChecks.size(), [&](size_t i) {
    const Cell *reference = kernelChecks[i].reference;
    kernelChecks[i] = checkKernel(checkers, *reference->kernel, configs[i]);
    kernelChecks[i].reference = reference;
  });
  return kernelChecks;
}

} // namespace wrongcode
