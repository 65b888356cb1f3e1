// GCC's warnings of undefined behaviour.
#include "toolchain/sanitizers.h"
#include "triage/checks/sanitizer.h"

namespace wrongcode {

/// Clang's come with the helper. GCC's depend on what the optimiser sees and are not always right, so they
/// are open questions.
Evidence checkWarnings(const CheckContext &program) {
  const Toolchain *gcc = program.firstChecker(Family::Gcc, program.target());
  if (gcc == nullptr)
    return evidenceOf(CheckId::Warnings, Evidence::NotRun, "there is no GCC for " + program.target());
  const Args options = undefinedBehaviourWarnings();
  const BuildConfig config = program.forChecking(*gcc, Args{"-O2", "-g0"} + options);
  const Trial trial = buildKernel(program.session, program.kernel, config, false);
  if (!trial.built())
    return evidenceOf(CheckId::Warnings, Evidence::NotRun, troubleOf(trial));
  for (const StepResult &step : trial.steps) {
    const std::string messages = step.err.read();
    for (const std::string_view line : split(messages, '\n'))
      if (const auto report =
              hasAnyText(line, options) ? findReport(program, line, "warning: ") : std::nullopt;
          report && report->location)
        return {CheckId::Warnings,  Evidence::OpenQuestion, report->headline,
                FaultKind::Warning, report->location,       program.commands(config)};
  }
  return evidenceOf(CheckId::Warnings, Evidence::Clean, "with " + gcc->id());
}

} // namespace wrongcode
