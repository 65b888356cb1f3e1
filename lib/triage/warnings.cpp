#include "toolchain/sanitizers.h"
#include "triage/sanitizer.h"

namespace wrongcode {

/// Clang's come with the helper. GCC's depend on what the optimiser sees and are not always right, so they
/// are doubts.
Evidence checkWarnings(const Subject &subject) {
  const Toolchain *gcc = subject.panel.first(Family::Gcc, subject.target());
  if (gcc == nullptr)
    return evidenceOf(check::Warnings, Evidence::NotRun, "there is no GCC for " + subject.target());
  const Words options = undefinedBehaviourWarnings();
  const Setup setup = subject.forChecking(*gcc, Words{"-O2", "-g0"} + options);
  const Trial trial = buildKernel(subject.bench, subject.kernel, setup, false);
  if (!trial.built())
    return evidenceOf(check::Warnings, Evidence::NotRun, troubleOf(trial));
  for (const StepResult &step : trial.steps) {
    const std::string messages = step.err.read();
    for (const std::string_view line : split(messages, '\n'))
      if (const auto report =
              hasAnyText(line, options) ? findReport(subject, line, "warning: ") : std::nullopt;
          report && report->location)
        return {std::string(check::Warnings), Evidence::Doubt, report->headline, "warning", report->location,
                subject.commands(setup)};
  }
  return evidenceOf(check::Warnings, Evidence::Clean, "with " + gcc->id());
}

} // namespace wrongcode
