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
std::string toolchainTrouble(Session &session, const Kernel &kernel, const BuildConfig &config) {
  if (infoOf(kernel.language()).needsGpu)
    return ""; // the matrix has asked
  const Language language = linkLanguage(kernel.sources);
  const Source empty{"empty" + extensionOf(language), language,
                     language == Language::Fortran ? "      end\n" : "int main(void) { return 0; }\n"};
  const Trial trial =
      session.executor.trial({session.builder.steps({config.toolchain, {empty}, config.flags, false})});
  if (trial.built())
    return "";
  const std::string diagnostic =
      firstLine(failureMessage(trial.steps.back().ending, trial.steps.back().err.read()));
  const Toolchain &toolchain = *config.toolchain;
  std::string remedy;
  if (hasText(diagnostic, "cc1plus"))
    remedy = "; install " + gccPackage(toolchain.target, toolchain.major());
  else if (asksForOffload(config.flags))
    remedy = fmt::format("; install libomp-{0}-dev and clang-tools-{0}", toolchain.major());
  else if (hasText(diagnostic, "-lomp"))
    remedy = fmt::format("; install libomp-{}-dev", toolchain.major());
  return fmt::format("{} cannot build even an empty program with these flags: {}{}", toolchain.id(),
                     diagnostic, remedy);
}

CellResult explainFailedBuild(Session &session, const Kernel &kernel, const BuildConfig &config,
                              const StepResult &failed) {
  if (!failed.changedFile.empty())
    return notRun(Status::BuildError, displayPath(failed.changedFile) + " changed during the run; run again");
  const std::string messages = failed.err.read();
  if (const auto kind = crashKind(failed.ending, messages)) {
    CellResult result = notRun(Status::CompilerCrash, failureMessage(failed.ending, messages));
    result.crashKind = kind;
    result.crashSignature = crashSignature(messages);
    result.crashMarks = crashMarks(messages);
    return result;
  }
  if (const Toolchain &toolchain = *config.toolchain;
      outgrewBorrowedOpenMp(toolchain, config.flags, messages))
    return notRun(
        Status::Skipped,
        fmt::format("{} needs more of OpenMP than another version's runtime has; install libomp-{}-dev",
                    toolchain.id(), toolchain.major()));
  if (const std::string trouble = toolchainTrouble(session, kernel, config); !trouble.empty()) {
    CellResult result = notRun(Status::Skipped, trouble);
    result.rejected = true;
    return result;
  }
  return notRun(Status::BuildError, failureMessage(failed.ending, messages));
}

/// The flags do not show all that a kernel needs: a pragma or an attribute can ask for more.
bool usesUnknownInstruction(Session &session, const Kernel &kernel, const BuildConfig &config) {
  const KernelTrial trial = tryKernel(session, kernel, withRuntimeSource(config, "illegal_instruction.c"));
  return trial.beforeEmulatorCrash ||
         (trial.outcome && hasText(trial.outcome->err.read(), "\nwrongcode: unknown instruction\n"));
}

} // namespace

CellResult tryCell(Session &session, const Kernel &kernel, const BuildConfig &config) {
  KernelTrial trial = tryKernel(session, kernel, config);
  // A program's own fault comes back, and a kill from outside does not.
  if (trial.outcome && trial.outcome->ending == Ending{Ending::Kind::Signaled, SIGKILL}) {
    BuildConfig again = config;
    again.fresh = true;
    trial = tryKernel(session, kernel, again);
  }
  CellResult result;
  if (!trial.built())
    result = explainFailedBuild(session, kernel, config, trial.steps.back());
  else if (!trial.notRun.empty())
    result = notRun(Status::Skipped, trial.notRun);
  else if (trial.outcome->ending.kind == Ending::Kind::NotStarted)
    result = notRun(Status::Skipped, "the built program was " + toString(trial.outcome->ending));
  else if (trial.outcome->ending == Ending{Ending::Kind::Signaled, SIGILL} &&
           usesUnknownInstruction(session, kernel, config))
    result = notRun(Status::Skipped,
                    "the program uses an instruction that this CPU lacks; use a machine that has it, "
                    "or an emulator through --runner");
  else
    std::tie(result.status, result.outcome) = std::pair(Status::Match, trial.outcome);
  result.quickLink = trial.quickLink;
  result.emulatorCrashed = trial.beforeEmulatorCrash != nullptr;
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
