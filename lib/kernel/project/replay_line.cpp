// The `wrongcode replay` command for one build of a project.
#include "kernel/project/build.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {

std::string replayLine(const Kernel &kernel, const BuildConfig &config) {
  const Runner &runner = config.runner;
  Args command = (runner.inherited ? runner.command : Args()) +
                 Args{commandName(ownProgram()),
                      "replay",
                      kernel.path,
                      "--cc",
                      commandName(config.toolchain->driver(
                          config.toolchain->isNamedForFortran ? Language::Fortran : Language::C)[0]),
                      "--flags=" + shellJoin(config.flagsAsTyped())};
  if (config.toolchain->target != hostTarget())
    append(command, {"--target", config.toolchain->target});
  if (!runner.inherited && !runner.command.empty())
    append(command, {"--runner", shellJoin(runner.command)});
  for (const Setting &setting : kernel.commandLine)
    command.push_back(fmt::format("--{}={}", setting.key, setting.value));
  for (const std::string &variable : config.environment)
    append(command, {"--env", variable});
  if (kernel.project->isHosted &&
      (config.frontEnd != nullptr || hasFlagStarting(config.flags, "-fsanitize=")))
    command.emplace_back("--hosted");
  if (config.frontEnd != nullptr)
    command.emplace_back("--checked");
  for (const Source &source : config.extraSources)
    append(command, {"--runtime", source.path.lexically_relative(resourceFolder() / "runtime")});
  if (const auto &others = kernel.project->otherFlags) {
    for (const Source &source : kernel.sources)
      append(command, {"--only", firstLine(source.unit)});
    command.push_back(
        "--other-flags=" +
        shellJoin(BuildConfig{.flags = *others, .asBuilt = kernel.project->othersAsBuilt}.flagsAsTyped()));
  }
  return shellJoin(command);
}

} // namespace wrongcode
