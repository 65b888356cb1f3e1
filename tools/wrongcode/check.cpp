#include "commands.h"
#include "outputs.h"
#include "report/json_output.h"
#include "report/progress_bar.h"
#include "report/terminal.h"
#include "support/error.h"
#include "support/json.h"
#include "support/shell.h"
#include "triage/checkup.h"

#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

void printCheckup(Console &console, const Checkup &checkup, bool brief) {
  const Cell &reference = *checkup.reference;
  for (const Judgement &fault : checkup.faults) {
    console.write(reference.kernel->name + ": ", Style::Bold).line(verdictAndKind(fault), Style::Red);
    if (!brief) {
      printVerdict(console, fault);
      console.line();
    }
  }
  if (brief || checkup.evidence.empty())
    return;
  const std::optional<int> bits = reference.setup.runner.vectorBits;
  console.line(fmt::format("{} on {}, with {}{}:", reference.kernel->name, reference.setup.toolchain->target,
                           shellJoin(reference.setup.flags), bits ? fmt::format(" at {} bits", *bits) : ""),
               Style::Bold);
  printChecks(console, checkup.evidence, "No fault was shown here, but the checks cannot vouch for it:");
  console.line();
}

std::string checkJson(const std::vector<Checkup> &checkups, const Words &errors) {
  Json findings = Json::array();
  Json checks = Json::array();
  for (const Checkup &checkup : checkups) {
    const Cell &reference = *checkup.reference;
    for (const Judgement &fault : checkup.faults) {
      Json finding = {{"id", findingId(reference.kernel->name, fault)}, {"kernel", reference.kernel->name}};
      finding.update(judgementJson(fault));
      if (std::ranges::none_of(findings, [&](const Json &other) { return other["id"] == finding["id"]; }))
        findings.push_back(finding);
    }
    checks.push_back({{"kernel", reference.kernel->name},
                      {"target", reference.setup.toolchain->target},
                      {"flags", reference.setup.flags},
                      {"evidence", evidenceJson(checkup.evidence)}});
  }
  return compactJson(
             {{"schema_version", 1}, {"errors", errors}, {"findings", findings}, {"checks", checks}}) +
         "\n";
}

/// Why the job was not done in full.
Words errorsOf(const Matrix &matrix, const std::vector<Checkup> &checkups, bool requireAll) {
  Words errors;
  for (const Cell &cell : matrix.cells)
    if (!cell.reference && (requireAll || checkups.empty()))
      addOnce(errors, fmt::format("{} was not checked: {}", cell.kernel->name, cell.skipped));
  for (const std::string &reason :
       matrix.allowSkipped || !errors.empty() ? Words() : namesWithoutCells(matrix))
    errors.push_back(untestedError(reason));
  for (const Checkup &checkup : checkups) {
    if (!checkup.error.empty())
      addOnce(errors, checkup.error);
    for (const Evidence &one : checkup.evidence)
      if (one.result == Evidence::NotRun && (requireAll || one.check == "wrongcode-clang"))
        addOnce(errors, fmt::format("{} did not run on {}: {}", one.check, checkup.reference->kernel->name,
                                    one.message));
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

  Workbench bench(settings);
  const Matrix matrix = expandMatrix(bench, spec, set.kernels);
  protectMatrix(matrix);
  const std::vector<Checkup> checkups = [&] {
    const ProgressBar bar("Checking", !options.common.quiet && !options.common.verbose);
    return checkKernels(bench, matrix);
  }();
  const Words errors = set.errors + errorsOf(matrix, checkups, spec.requireAll);

  Console console = consoleFor(options.common);
  size_t faults = 0;
  for (const Checkup &checkup : checkups) {
    printCheckup(console, checkup, options.common.quiet);
    faults += checkup.faults.size();
  }
  printErrors(errors);
  if (faults > 0)
    console.line("FAILED: " + counted(faults, "fault") + " witnessed", Style::Red);
  else if (!errors.empty())
    printNotDone(console, errors);
  else
    console.line("PASSED: no witness from the checks that ran, on this input", Style::Green);
  if (!options.common.json.empty())
    writeJson(options.common, checkJson(checkups, errors));
  if (faults > 0)
    return FindingFails;
  return errors.empty() ? Success : NotDone;
}

} // namespace wrongcode
