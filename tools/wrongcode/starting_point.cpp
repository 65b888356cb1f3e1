#include "starting_point.h"

#include "localize/tests.h"
#include "matrix/saved_cell.h"
#include "outputs.h"
#include "reduce/extraction.h"
#include "report/json/saved_findings.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "toolchain/dependencies.h"

namespace wrongcode {
namespace {

/// A compiler that crashes does not say what it has read.
void protectIncludes(Session &session, const Divergence &divergence) {
  const BuildRequest request{divergence.cell.toolchain, divergence.kernel.sources, divergence.cell.flags};
  for (size_t i = 0; i < request.sources.size(); ++i)
    for (const std::string &file : parseMakeRule(
             session.executor.trial({{Builder::printStep(request, i, {"-M"})}}).steps.at(0).out.read()))
      if (file.starts_with('/'))
        protectInput(file);
}

} // namespace

void requireNoMatrix(const Options &options) {
  MatrixOptions others = options.matrix;
  others.compilers.clear();
  if (others != MatrixOptions() || !options.kernelSettings.empty())
    throw Error(
        "a report already says how its kernel is built and run; of those options only --cc goes with one");
}

StartingPoint findStartingPoint(Session &session, const Options &options, const ClaimOutputs &claimOutputs) {
  const fs::path input = options.kernels[0];
  std::vector<Kernel> kernels;
  Matrix matrix;
  std::vector<const Toolchain *> named;
  Strings tests;
  const auto take = [&](Kernel kernel) {
    if (infoOf(kernel.language()).needsGpu && (claimOutputs || options.filesOnly || !options.dumps.empty()))
      throw Error(
          "{} is a GPU kernel, and this needs one that GCC or Clang builds; wrongcode bisect, without "
          "--files-only and --dumps, names its pass and settings",
          kernel.name);
    kernels = {std::move(kernel)};
    if (claimOutputs && !kernels[0].project)
      claimOutputs(kernels[0]);
    protectKernels(kernels);
  };
  if (isReportName(input)) {
    requireNoMatrix(options);
    const SavedFinding finding = chooseFinding(readFindings(input), options.finding, input);
    tests = finding.tests;
    take(reloadKernel(finding.kernel, input));
    matrix = matrixOf(session, finding, kernels[0]);
    for (const std::string &compiler : options.matrix.compilers)
      append(named, session.catalog.select(parseCompiler(compiler, "."), finding.cell.target));
  } else {
    if (!options.finding.empty())
      throw Error("--finding goes with a report, and {} is not one", displayPath(input));
    if (fs::is_directory(input))
      throw Error("{} is a folder; give one kernel, or a report and --finding", displayPath(input));
    const MatrixSpec spec = makeMatrixSpec(options.matrix);
    take(loadKernel(input, options.kernelSettings));
    matrix = expandMatrix(session, spec, kernels);
    for (const Cell &cell : matrix.cells)
      addOnce(named, cell.config.toolchain);
  }
  const MatrixResults results = runWithProgress(session, matrix, options.common);
  if (!results.complete)
    throw Interrupted();
  Divergence divergence = narrowToOneTest(session, firstDivergence(matrix, results), tests);
  if (claimOutputs && divergence.kernel.project) {
    divergence = withoutBuildSystem(session, divergence);
    take(divergence.kernel);
  }
  if (claimOutputs)
    protectIncludes(session, divergence);
  checkOutputs();
  return {divergence, named};
}

} // namespace wrongcode
