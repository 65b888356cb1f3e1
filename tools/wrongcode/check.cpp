#include "commands.h"
#include "outputs.h"
#include "report/json/output.h"
#include "report/terminal/progress_bar.h"
#include "report/terminal/terminal.h"
#include "support/error.h"
#include "support/json.h"
#include "support/shell.h"
#include "triage/kernel_check.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

void printKernelCheck(Console &console, const KernelCheck &kernelCheck, bool brief) {
  const Cell &reference = *kernelCheck.reference;
  for (const TriageResult &fault : kernelCheck.faults) {
    console.write(reference.kernel->name + ": ", Style::Bold).line(verdictAndKind(fault), Style::Red);
    if (!brief) {
      printVerdict(console, fault);
      console.line();
    }
  }
  if (brief || kernelCheck.evidence.empty())
    return;
  const std::optional<int> bits = reference.config.runner.vectorBits;
  console.line(fmt::format("{} on {}, with {}{}:", reference.kernel->name, reference.config.toolchain->target,
                           shellJoin(reference.config.flags), bits ? fmt::format(" at {} bits", *bits) : ""),
               Style::Bold);
  printChecks(console, kernelCheck.evidence,
              "No fault was shown here, but the checks cannot vouch for it:", true);
  console.line();
}

std::string checkJson(const std::vector<KernelCheck> &kernelChecks, const Strings &errors) {
  Json findings = Json::array();
  Json checks = Json::array();
  for (const KernelCheck &kernelCheck : kernelChecks) {
    const Cell &reference = *kernelCheck.reference;
    for (const TriageResult &fault : kernelCheck.faults) {
      Json finding = {{"id", findingId(reference.kernel->name, fault)}, {"kernel", reference.kernel->name}};
      finding.update(triageJson(fault));
      if (std::ranges::none_of(findings, [&](const Json &other) { return other["id"] == finding["id"]; }))
        findings.push_back(finding);
    }
    checks.push_back({{"kernel", reference.kernel->name},
                      {"target", reference.config.toolchain->target},
                      {"flags", reference.config.flagsAsTyped()},
                      {"evidence", evidenceJson(kernelCheck.evidence)}});
  }
  return compactJson(
             {{"schema_version", 1}, {"errors", errors}, {"findings", findings}, {"checks", checks}}) +
         "\n";
}

/// Why the job was not done in full.
Strings errorsOf(const Matrix &matrix, const std::vector<KernelCheck> &kernelChecks, bool requireAll) {
  Strings errors;
  for (const Cell &cell : matrix.cells)
    if (!cell.reference && (requireAll || kernelChecks.empty()))
      addOnce(errors, fmt::format("{} was not checked: {}", cell.kernel->name, cell.skipped));
  for (const std::string &reason :
       matrix.allowSkipped || !errors.empty() ? Strings() : namesWithoutCells(matrix))
    errors.push_back(untestedError(reason));
  for (const KernelCheck &kernelCheck : kernelChecks) {
    if (!kernelCheck.error.empty())
      addOnce(errors, kernelCheck.error);
    for (const Evidence &one : kernelCheck.evidence)
      if (one.result == Evidence::NotRun && (requireAll || one.check == CheckId::Helper))
        addOnce(errors, fmt::format("{} did not run on {}: {}", toString(one.check),
                                    kernelCheck.reference->kernel->name, one.message));
  }
  return errors;
}

} // namespace

int checkCommand(const Options &options) {
  const ExecutorSettings settings = prepare(options.common);
  MatrixOptions wanted = options.matrix;
  if (wanted.config.empty() && wanted.flags.empty())
    wanted.flags = {"-O0"}; // which names an axis, and so keeps the default config's other targets out
  MatrixSpec spec = makeMatrixSpec(wanted);
  if (wanted != options.matrix)
    spec.named.erase("flags");
  const KernelSet set = loadKernels(options.kernels, options.kernelSettings);
  protectKernels(set.kernels);

  Session session(settings);
  const Matrix matrix = expandMatrix(session, spec, set.kernels);
  protectMatrix(matrix);
  const std::vector<KernelCheck> kernelChecks = [&] {
    const ProgressBar bar("Checking", !options.common.quiet && !options.common.verbose);
    return checkKernels(session, matrix);
  }();
  const Strings errors = set.errors + errorsOf(matrix, kernelChecks, spec.requireAll);

  Console console = consoleFor(options.common);
  size_t faults = 0;
  for (const KernelCheck &kernelCheck : kernelChecks) {
    printKernelCheck(console, kernelCheck, options.common.quiet);
    faults += kernelCheck.faults.size();
  }
  printErrors(errors);
  if (faults > 0)
    console.line("FAILED: " + counted(faults, "fault") + " witnessed", Style::Red);
  else if (!errors.empty())
    printNotDone(console, errors);
  else
    console.line("PASSED: no witness from the checks that ran, on this input", Style::Green);
  if (!options.common.json.empty())
    writeJson(options.common, checkJson(kernelChecks, errors));
  if (faults > 0)
    return FindingFails;
  return errors.empty() ? Success : NotDone;
}

} // namespace wrongcode
