#include "kernel/trial.h"

#include "kernel/cuda.h"
#include "kernel/llvm_ir.h"
#include "kernel/project/build.h"
#include "kernel/triton.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/emulator.h"
#include "toolchain/llvm_ir.h"
#include "toolchain/openmp.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

BuildRequest buildRequest(const Kernel &kernel, const Setup &setup, bool quickLink) {
  BuildRequest request{setup.toolchain, sourcesUnder(kernel, setup.flags), setup.flags, quickLink,
                       setup.frontEnd};
  append(request.sources, setup.extraSources);
  return request;
}

std::string runLine(const Kernel &kernel, const Setup &setup, const std::string &program) {
  const KernelOptions &options = kernel.options;
  const bool isScript = kernel.language() == Language::Python;
  Words command = isScript ? tritonCommand(kernel, setup)
                           : setup.runner.command + Words{"./" + program} + options.arguments;
  if (!setup.runner.command.empty())
    command[0] = commandName(command[0]);
  if (const Words environment = runEnvironment(kernel, setup); !environment.empty())
    command = Words{"env"} + environment + command;
  std::string line = shellJoin(command);
  if (options.standardInput)
    line += " < " + shellQuote(options.standardInput->string());
  if (options.inputs.empty() && options.outputs.empty())
    return line;

  // In a folder of its own, as in the real run, so that none of the user's files is written to.
  const std::string folder = program + ".run";
  Words folders = {folder};
  Words steps;
  for (const KernelInput &input : options.inputs) {
    addOnce(folders, (folder / fs::path(input.name)).parent_path().string());
    steps.push_back(shellJoin({"cp", "-RLT", input.path, folder + "/" + input.name}));
  }
  for (const std::string &output : options.outputs)
    addOnce(folders, (folder / fs::path(output)).parent_path().string());
  if (!isScript)
    steps.push_back(shellJoin({"cp", program, folder}));
  return join(Words{shellJoin(Words{"mkdir", "-p"} + folders)} + steps +
                  Words{fmt::format("(cd {} && {})", folder, line)},
              " && ");
}

/// Intrinsics for the CPU that a module names crash the back end under a lesser one, which is no fault of its.
bool needsItsOwnCpu(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  const Words unoptimised = referenceFlags(setup.flags, {"-O0"});
  const auto compiles = [&](const std::vector<Source> &sources) {
    Plan plan{bench.builder.steps({setup.toolchain, sources, unoptimised})};
    plan.steps.pop_back();
    return bench.executor.trial(plan).built();
  };
  return kernel.language() == Language::Ir && choosesCpu(setup.flags) &&
         !compiles(sourcesUnder(kernel, setup.flags)) && compiles(kernel.sources);
}

KernelTrial buildAndRunKernel(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  if (kernel.project)
    return {tryProject(bench, kernel, setup), true};
  if (kernel.language() == Language::Python)
    return tryTriton(bench, kernel, setup);
  if (!setup.runner.missing.empty())
    return {buildKernel(bench, kernel, setup), true, setup.runner.missing};
  const Plan plan = planKernel(bench.builder, kernel, setup);
  Trial trial = bench.executor.trial(plan);
  if (kernel.language() == Language::Cuda)
    return withoutRefusedLaunches(std::move(trial));
  if (!trial.built() && needsItsOwnCpu(bench, kernel, setup))
    return {{},
            true,
            "the IR needs features of the CPU that it names, and the cell's flags choose a CPU without them"};
  // Only the toolchain's own way to link can say that a kernel does not link.
  if (trial.built() || trial.steps.size() < plan.steps.size() || trial.steps.back().ending.hitLimit() ||
      !trial.steps.back().changedFile.empty())
    return {std::move(trial), true};
  return {bench.executor.trial(planKernel(bench.builder, kernel, setup, false)), false};
}

} // namespace

/// The loader must find a shared library where the linker found it.
Words runEnvironment(const Kernel &kernel, const Setup &setup) {
  Words folders = libraryFoldersOf(setup.flags);
  const std::string inherited = environmentValue("LD_LIBRARY_PATH");
  const auto inheritedFolders = split(inherited, ':');
  const bool changes = !folders.empty() || !std::ranges::all_of(inheritedFolders, [](auto folder) {
    return folder.starts_with('/');
  });
  for (const std::string_view folder : inheritedFolders)
    folders.push_back(absoluteFrom(".", folder));
  Words environment = changes ? Words{"LD_LIBRARY_PATH=" + join(folders, ":")} : Words();
  if (asksForOffload(setup.flags)) // or it would quietly test the host's code instead
    environment.emplace_back("OMP_TARGET_OFFLOAD=MANDATORY");
  return environment + kernel.options.environment + setup.environment;
}

RunStep runStepOf(const Kernel &kernel, const Setup &setup) {
  const KernelOptions &options = kernel.options;
  RunStep run{.command = {},
              .environment = runEnvironment(kernel, setup),
              .standardInput = options.standardInput.value_or("/dev/null"),
              .outputs = options.outputs,
              .timeout = setup.timeout,
              .fresh = setup.fresh,
              .turn = kernel.namesSharedPlace ? kernel.name : "",
              .crowded = setup.crowded};
  for (const KernelInput &input : options.inputs)
    run.inputs.emplace_back(input.path, input.name);
  return run;
}

Plan planKernel(Builder &builder, const Kernel &kernel, const Setup &setup, bool quickLink) {
  RunStep run = runStepOf(kernel, setup);
  run.command = setup.runner.command + Words{fmt::format("./{}", ProgramName)} + kernel.options.arguments;
  return {builder.steps(buildRequest(kernel, setup, quickLink)), std::move(run)};
}

Trial buildKernel(Workbench &bench, const Kernel &kernel, const Setup &setup, bool links) {
  if (kernel.project)
    return tryProject(bench, kernel, setup);
  Plan plan{bench.builder.steps(buildRequest(kernel, setup, true))};
  if (!links)
    plan.steps.pop_back();
  return bench.executor.trial(plan);
}

KernelTrial tryKernel(Workbench &bench, const Kernel &kernel, const Setup &setup) {
  KernelTrial trial = buildAndRunKernel(bench, kernel, setup);
  if (std::string crash = trial.outcome ? emulatorCrash(setup.runner, *trial.outcome) : ""; !crash.empty()) {
    trial.notRun = std::move(crash);
    trial.beforeEmulatorCrash = std::exchange(trial.outcome, nullptr);
  }
  return trial;
}

Words reproduction(const Kernel &kernel, const Setup &setup, const std::string &program, bool quickLink) {
  if (kernel.project)
    return {replayLine(kernel, setup)};
  if (kernel.language() == Language::Python)
    return {runLine(kernel, setup, program)};
  Words lines;
  for (const Words &command : Builder::commands(buildRequest(kernel, setup, quickLink), program))
    lines.push_back(shellJoin(command));
  lines.push_back(runLine(kernel, setup, program));
  return lines;
}

Setup withFlags(Setup setup, const Words &more) {
  append(setup.flags, more);
  return setup;
}

Setup withEnvironment(Setup setup, const std::string &variable) {
  setup.environment.push_back(variable);
  return setup;
}

Setup withRuntimeSource(Setup setup, const std::string &name) {
  const auto choosesAbi = [](const Flag &flag) {
    return flag[0] == "-m32" || flag[0].starts_with("-mabi=") || flag[0].starts_with("--sysroot");
  };
  setup.extraSources.push_back(
      {.path = resourceFolder() / "runtime" / name,
       .flags = Words{"-O1", "-ffp-contract=off"} + filterFlags(setup.flags, choosesAbi)});
  return setup;
}

Digest keyAcrossCompilers(const Kernel &kernel, const Setup &setup) {
  return Hasher()
      .add(kernel.name)
      .add(setup.toolchain->target)
      .add(setup.flags)
      .add(setup.runner.command)
      .digest();
}

} // namespace wrongcode
