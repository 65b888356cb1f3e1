#include "kernel/project/build.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {

std::string replayLine(const Kernel &kernel, const Setup &setup) {
  const Runner &runner = setup.runner;
  Words command = (runner.inherited ? runner.command : Words()) + Words{commandName(ownProgram()),
                                                                        "replay",
                                                                        kernel.path,
                                                                        "--cc",
                                                                        commandName(setup.toolchain->cDriver),
                                                                        "--flags=" + shellJoin(setup.flags)};
  if (setup.toolchain->target != hostTarget())
    append(command, {"--target", setup.toolchain->target});
  if (!runner.inherited && !runner.command.empty())
    append(command, {"--runner", shellJoin(runner.command)});
  for (const Setting &setting : kernel.commandLine)
    command.push_back(fmt::format("--{}={}", setting.key, setting.value));
  for (const std::string &variable : setup.environment)
    append(command, {"--env", variable});
  if (setup.frontEnd != nullptr)
    command.emplace_back("--checked");
  for (const Source &source : setup.extraSources)
    append(command, {"--runtime", source.path.lexically_relative(resourceFolder() / "runtime")});
  if (const auto &others = kernel.project->otherFlags) {
    for (const Source &source : kernel.sources)
      append(command, {"--only", firstLine(source.unit)});
    command.push_back("--other-flags=" + shellJoin(*others));
  }
  return shellJoin(command);
}

} // namespace wrongcode
