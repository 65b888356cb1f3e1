#include "kernel/triton.h"

#include "toolchain/triton/triton.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// The step of a compilation that began and did not end well, if there was one.
std::optional<StepResult> failedCompilation(Executor &executor, const Outcome &outcome,
                                            const std::string &log) {
  const Strings begun = launcherSaid(log, "compiling");
  if (begun.size() == launcherSaid(log, "compiled").size())
    return std::nullopt;
  const Strings said = launcherSaid(log, "failed");
  // The limits are the whole script's, so it is chance if one falls within a compilation.
  if (said.empty() && outcome.ending.hitLimit())
    return StepResult{{Ending::Kind::Exited, 1},
                      {},
                      executor.keep(fmt::format("error: the script reached its {} while {} was compiled",
                                                toString(outcome.ending), begun.back()))};
  if (said.empty())
    return StepResult{outcome.ending.succeeded() ? Ending{Ending::Kind::Exited, 1} : outcome.ending,
                      {},
                      executor.keep(fmt::format("Triton ended with {} while it compiled {}",
                                                toString(outcome.ending), begun.back()))};
  return StepResult{{Ending::Kind::Exited, 1}, {}, executor.keep(join(said, "\n"))};
}

std::string whyItCountsAsNotRun(const BuildConfig &config, const Outcome &outcome, const std::string &log) {
  if (const Strings unfit = launcherSaid(log, "unfit"); !unfit.empty())
    return "this GPU is too small for these flags: " + unfit[0];
  if (const Strings error = launcherSaid(log, "unlaunched"); !error.empty())
    return "Triton could not launch a kernel: " + abbreviate(error[0], 300);
  if (const Strings error = launcherSaid(log, "uninterpreted"); !error.empty())
    return "Triton's interpreter could not run a kernel: " + abbreviate(error[0], 300);
  if (!launcherSaid(log, "idle").empty())
    return "the script launches no Triton kernel";
  // A compiled cell that fails before its first kernel has run none of the compiler's code.
  const bool mayHaveRun = contains(config.flags, "--interpret") || outcome.ending.succeeded();
  if ((config.runner.missing.empty() && mayHaveRun) || !launcherSaid(log, "compiled").empty())
    return config.runner.missing;
  const auto lines = split(trim(log), '\n');
  return fmt::format("nothing was compiled, for the script ended with {} first{}", toString(outcome.ending),
                     lines.empty() ? "" : ": " + abbreviate(lines.back(), 200));
}

/// Standard error may be compared, which skips the launcher's lines but not the line break that it puts before each.
std::shared_ptr<const Outcome> withLauncherLinesFirst(Executor &executor, Outcome outcome,
                                                      std::string_view log) {
  constexpr std::string_view start = "\nwrongcode: triton ";
  std::string launchers;
  std::string scripts;
  for (size_t at = log.find(start); at != std::string_view::npos; at = log.find(start)) {
    const size_t end = std::min(log.find('\n', at + 1), log.size() - 1);
    scripts += log.substr(0, at);
    launchers += log.substr(at + 1, end - at);
    log.remove_prefix(end + 1);
  }
  outcome.err = executor.keep(launchers.append(scripts).append(log));
  return std::make_shared<const Outcome>(std::move(outcome));
}

} // namespace

Args tritonCommand(const Kernel &kernel, const BuildConfig &config) {
  return config.runner.command + launcherCommand(*config.toolchain) + config.flags +
         (config.runner.missing.empty() ? Args() : Args{"--compile-only"}) + Args{kernel.sources[0].path} +
         kernel.options.arguments;
}

KernelTrial tryTriton(Session &session, const Kernel &kernel, const BuildConfig &config) {
  RunStep run = runStepOf(kernel, config);
  run.command = tritonCommand(kernel, config);
  run.environment.insert(run.environment.begin(), "PYTHONHASHSEED=0");
  run.timeout = config.timeout.value_or(timeLimitFor(session, kernel));
  KernelTrial trial{session.executor.trial({{}, run})};
  const std::string log = trial.outcome->err.read();
  if (const auto failed = failedCompilation(session.executor, *trial.outcome, log))
    trial.steps = {*failed};
  else
    trial.notRun = whyItCountsAsNotRun(config, *trial.outcome, log);
  if (!trial.built() || !trial.notRun.empty())
    trial.outcome = nullptr;
  else
    trial.outcome = withLauncherLinesFirst(session.executor, *trial.outcome, log);
  return trial;
}

} // namespace wrongcode
