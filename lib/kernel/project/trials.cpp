// A project's trials: each is made once, and repeated where a shortcut has failed.
#include "kernel/project/build.h"
#include "kernel/project/stubs.h"
#include "support/log.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

Digest keyOfTrial(const Kernel &kernel, const BuildConfig &config) {
  Hasher key;
  key.add(kernel.name)
      .add(config.toolchain->fingerprint)
      .add(config.toolchain->id())
      .add(config.flagsAsTyped());
  key.add(config.runner.command).add(config.environment).add(config.frontEnd != nullptr ? "checked" : "");
  key.add(std::to_string(config.timeout.value_or(Seconds(0)).count()));
  const Project &project = *kernel.project;
  const TestId test = project.runsOnlyTest ? *project.test : TestId();
  key.add(test.driversName)
      .add(test.frameworksName)
      .add(kernel.options.outputs)
      .add(kernel.options.environment);
  key.add(project.isHosted && hasFlagStarting(config.flags, "-fsanitize=") ? "hosted" : "");
  key.add(kernel.project->otherFlags.value_or(config.flags))
      .add(kernel.project->othersAsBuilt ? AsBuiltWord : "");
  if (const auto &shortcuts = project.shortcuts)
    key.add(Strings(shortcuts->stubbed.begin(), shortcuts->stubbed.end()))
        .add(shortcuts->rebuilds ? "rebuilds" : "")
        .add(shortcuts->areTested ? "tested" : "");
  for (const auto &[name, text] : project.patched)
    key.add(name.string()).add(text);
  for (const auto *sources : {&kernel.sources, &config.extraSources})
    for (const Source &source : *sources)
      key.add(source.path.string())
          .add(source.unit)
          .add(source.toolchain != nullptr ? source.toolchain->fingerprint : "")
          .add(source.asBuilt ? AsBuiltWord : "")
          .add(source.text.value_or(""))
          .add(source.flags.value_or(config.flags));
  return key.digest();
}

std::string reasonToRepeat(const ProjectBuild &build) {
  if (!build.missed.empty())
    return fmt::format("it needs {}, such as {}", counted(build.missed.size(), "more source"),
                       firstLine(*build.missed.begin()));
  if (!build.trial.built())
    return "it failed with its shortcuts: " + abbreviate(build.trial.steps.back().err.read(), 400);
  return build.flaw == ProjectBuild::Flaw::OnlyRecorded ? "it only made a recording"
                                                        : "a shortcut did not hold";
}

Trial buildUntilValid(Session &session, Kernel kernel, const BuildConfig &config) {
  constexpr size_t mostStaleRuns = 3;
  std::optional<Shortcuts> &shortcuts = kernel.project->shortcuts;
  if (config.fromScratch)
    shortcuts.reset();
  StubSearch search;
  const auto started = std::chrono::steady_clock::now();
  for (size_t staleRuns = 0;;) {
    const ProjectBuild build(session, kernel, config);
    if (!shortcuts || build.flaw == ProjectBuild::Flaw::None)
      return build.trial;
    logDetail("trial repeated: " + reasonToRepeat(build));
    if (build.flaw == ProjectBuild::Flaw::UsedStaleFile)
      shortcuts->rebuilds = ++staleRuns < mostStaleRuns;
    else if (build.flaw == ProjectBuild::Flaw::MissedSources)
      shortcuts->stubbed = search.next(shortcuts->stubbed, build.missed, *kernel.project->stubPlans,
                                       std::chrono::steady_clock::now() - started);
    else if (build.flaw == ProjectBuild::Flaw::RebuildFailed)
      shortcuts->rebuilds = false;
    else if (build.flaw == ProjectBuild::Flaw::FailedWithStubs)
      shortcuts->stubbed.clear();
  }
}

} // namespace

Trial tryProject(Session &session, const Kernel &kernel, const BuildConfig &config) {
  const auto build = [&] { return buildUntilValid(session, kernel, config); };
  Trial trial = config.fresh ? build() : session.projectTrials.get(keyOfTrial(kernel, config), build);
  if (const auto &test = kernel.project->test; test && trial.outcome)
    trial.outcome = std::make_shared<const Outcome>(outcomeOfTest(*trial.outcome, *test));
  return trial;
}

const Coverage &tracedCoverage(Session &session, const Kernel &kernel, const BuildConfig &config) {
  return session.projectTraces.get(kernel.name + "\n" + config.toolchain->target, [&] {
    const Trial trial = ProjectBuild(session, kernel, config, ProjectBuild::Tracing::Loader).trial;
    if (trial.outcome)
      return trial.coverage;
    return Coverage{"",
                    {"fails when it is built once more to see what its tests load: " +
                     firstLine(trial.steps.back().err.read())}};
  });
}

} // namespace wrongcode
