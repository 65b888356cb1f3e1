#include "commands.h"
#include "kernel/project/build.h"
#include "support/error.h"
#include "support/shell.h"
#include "toolchain/target.h"
#include "triage/check_context.h"

namespace wrongcode {
namespace {

BuildConfig configToReplay(CheckerToolchains &checkers, const Options &options) {
  const MatrixOptions &matrix = options.matrix;
  if (matrix.compilers.size() != 1 || matrix.flags.size() > 1 || matrix.targets.size() > 1)
    throw Error("replay makes one build, so it takes one --cc, and at most one --flags and one --target");
  const auto target = matrix.targets.empty() ? std::nullopt : std::optional(parseTarget(matrix.targets[0]));
  const auto found = checkers.session.catalog.select(parseCompiler(matrix.compilers[0], "."), target);
  if (found.size() != 1 || !found[0]->missing.empty())
    throw Error("{}", found.size() == 1 ? found[0]->missing : "--cc has to name exactly one compiler");
  BuildConfig config = configFromTyped(found[0], userFlags(splitWords(join(matrix.flags, "")), "."));
  config.runner = checkers.session.runners.choose(*found[0], parseRunner(matrix.runner, "."), std::nullopt);
  for (const std::string &name : options.replay.runtimeSources)
    config = withRuntimeSource(config, name);
  config.frontEnd = options.replay.checked ? checkers.helper() : nullptr;
  return config;
}

} // namespace

int replayCommand(const Options &options) {
  Kernel kernel = loadKernel(options.kernels[0], options.kernelSettings);
  if (!kernel.project)
    throw Error(
        "{} is not the manifest of a project; for other kernels, wrongcode run prints the compiler's own "
        "commands",
        kernel.name);
  if (!options.output.empty() && fs::exists(options.output))
    throw Error("-o {} is there already; name a new folder", options.output);
  Session session(prepare(options.common));
  CheckerToolchains checkers(session);
  const BuildConfig config = configToReplay(checkers, options);
  kernel.project->isHosted = options.replay.hosted;
  for (const std::string &file : options.replay.only)
    kernel.sources.push_back(
        {.path = kernel.project->directory / file, .unit = fs::path(file).lexically_normal()});
  if (!kernel.sources.empty()) {
    const BuildConfig others =
        configFromTyped(config.toolchain, userFlags(splitWords(options.replay.otherFlags), "."));
    std::tie(kernel.project->otherFlags, kernel.project->othersAsBuilt) =
        std::tie(others.flags, others.asBuilt);
  }

  const ProjectBuild build(session, kernel, config);
  if (!options.output.empty() && fs::exists(build.tree()))
    fs::copy(build.tree(), options.output, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  if (!build.trial.built())
    throw Error("{} does not build:\n{}", kernel.name, build.trial.steps.back().err.read());
  for (const Source &source : kernel.sources)
    if (std::ranges::find(build.entries, source.unit, &JournalEntry::source) == build.entries.end())
      throw Error(
          "--only {} names no file that the build compiles; its path starts at the project's directory",
          source.unit);
  const Outcome &outcome = *build.trial.outcome;
  fmt::print("{}", outcome.out.read());
  fmt::print(stderr, "{}", outcome.err.read());
  if (outcome.ending.kind == Ending::Kind::Exited)
    return outcome.ending.code;
  Console(stderr).line("wrongcode: the run " + endingInWords(outcome.ending));
  return outcome.ending.kind == Ending::Kind::Signaled ? 128 + outcome.ending.code : NotDone;
}

} // namespace wrongcode
