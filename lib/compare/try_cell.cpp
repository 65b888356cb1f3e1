#include "compare/results.h"
#include "toolchain/diagnostics.h"
#include "toolchain/openmp.h"
#include "toolchain/target.h"

#include <csignal>
#include <fmt/format.h>

namespace wrongcode {
namespace {

CellResult notRun(Status status, std::string reason) {
  CellResult result;
  result.status = status;
  result.reason = std::move(reason);
  return result;
}

/// Why the toolchain cannot build even an empty program this way; empty if it can.
std::string toolchainTrouble(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  if (deviceFamilyOf(kernel.language()) != nullptr)
    return ""; // the matrix has asked
  const Language language = linkLanguage(kernel.sources);
  const Source empty{language == Language::C ? "empty.c" : "empty.cpp", language,
                     "int main(void) { return 0; }\n"};
  const Trial trial =
      bench.executor.trial({bench.builder.steps({setup.toolchain, {empty}, setup.flags, false})});
  if (trial.built())
    return "";
  const std::string message =
      firstLine(failureMessage(trial.steps.back().ending, trial.steps.back().err.read()));
  const Toolchain &toolchain = *setup.toolchain;
  std::string cure;
  if (hasText(message, "cc1plus"))
    cure = "; install " + gccPackage(toolchain.target, toolchain.major());
  else if (hasText(message, "-lomp") || asksForOffload(setup.flags))
    cure = fmt::format("; install libomp-{}-dev", toolchain.major());
  return fmt::format("{} cannot build even an empty program with these flags: {}{}", toolchain.id(), message,
                     cure);
}

CellResult explainFailedBuild(Workbench &bench, const Kernel &kernel, const Setup &setup,
                              const StepResult &failed) {
  if (!failed.changedFile.empty())
    return notRun(Status::BuildError, displayPath(failed.changedFile) + " changed during the run; run again");
  const std::string messages = failed.err.read();
  if (const auto kind = crashKind(failed.ending, messages)) {
    CellResult result = notRun(Status::CompilerCrash, failureMessage(failed.ending, messages));
    result.crashKind = kind;
    result.crashSignature = crashSignature(messages);
    return result;
  }
  if (const Toolchain &toolchain = *setup.toolchain; outgrewBorrowedOpenMp(toolchain, setup.flags, messages))
    return notRun(
        Status::Skipped,
        fmt::format("{} needs more of OpenMP than another version's runtime has; install libomp-{}-dev",
                    toolchain.id(), toolchain.major()));
  if (const std::string trouble = toolchainTrouble(bench, kernel, setup); !trouble.empty()) {
    CellResult result = notRun(Status::Skipped, trouble);
    result.rejected = true;
    return result;
  }
  return notRun(Status::BuildError, failureMessage(failed.ending, messages));
}

/// The flags do not show all that a kernel needs: a pragma or an attribute can ask for more.
bool usesUnknownInstruction(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  const KernelTrial trial = tryKernel(bench, kernel, withRuntimeSource(setup, "illegal_instruction.c"));
  return trial.beforeEmulatorCrash ||
         (trial.outcome && hasText(trial.outcome->err.read(), "\nwrongcode: unknown instruction\n"));
}

} // namespace

CellResult tryCell(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  KernelTrial trial = tryKernel(bench, kernel, setup);
  // A program's own fault comes back, and a kill from outside does not.
  if (trial.outcome && trial.outcome->ending == Ending{Ending::Kind::Signaled, SIGKILL}) {
    Setup again = setup;
    again.fresh = true;
    trial = tryKernel(bench, kernel, again);
  }
  CellResult result;
  if (!trial.built())
    result = explainFailedBuild(bench, kernel, setup, trial.steps.back());
  else if (!trial.notRun.empty())
    result = notRun(Status::Skipped, trial.notRun);
  else if (trial.outcome->ending.kind == Ending::Kind::NotStarted)
    result = notRun(Status::Skipped, "the built program was " + toString(trial.outcome->ending));
  else if (trial.outcome->ending == Ending{Ending::Kind::Signaled, SIGILL} &&
           usesUnknownInstruction(bench, kernel, setup))
    result = notRun(Status::Skipped,
                    "the program uses an instruction that this CPU lacks; use a machine that has it, "
                    "or an emulator through --runner");
  else
    std::tie(result.status, result.outcome) = std::pair(Status::Match, trial.outcome);
  result.quickLink = trial.quickLink;
  result.notes = trial.notes;
  result.coverage = trial.coverage;
  for (const StepResult &step : trial.steps) {
    result.code = step.output;
    append(result.optimisedFunctions, optimisedFunctionsIn(step.out.read()));
    if (step.usersFiles)
      append(result.usersFiles, *step.usersFiles);
  }
  return result;
}

} // namespace wrongcode
