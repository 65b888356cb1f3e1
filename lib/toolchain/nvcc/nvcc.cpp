#include "toolchain/nvcc/nvcc.h"

#include "support/resources.h"
#include "toolchain/dependencies.h"
#include "toolchain/identify.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// nvcc takes most options with one dash or two, and with `_` or `-` within.
std::string optionOf(const Flag &flag) {
  const size_t start = std::min(flag[0].find_first_not_of('-'), flag[0].size());
  return replaceAll(flag[0].substr(start, flag[0].find('=') - start), "_", "-");
}

bool optimisesOnDevice(const Flag &flag) {
  const std::string option = optionOf(flag);
  if (contains(Strings{"Xptxas", "ptxas-options", "Xcicc", "Xcompiler", "compiler-options"}, option))
    return hasAnyText(join(flag, " "), Args{"-O", "--opt-level", "fmad", "-ffast-math"});
  return option.starts_with('O') || relaxesDeviceArithmetic(flag) ||
         contains(Strings{"optimize", "fmad", "dopt", "dlto", "dlink-time-opt", "extra-device-vectorization",
                          "lto", "restrict", "G", "device-debug", "lineinfo", "generate-line-info"},
                  option);
}

/// Only -G turns the device's optimiser off: -O is for the host.
Args unoptimisedDeviceFlags(const Args &flags) {
  return Args{"-G", "-O0", "-Xptxas", "-O0", "--fmad=false"} +
         filterFlags(flags, std::not_fn(optimisesOnDevice));
}

Args withoutFmad(const Args &flags) {
  return filterFlags(flags, [](const Flag &flag) { return optionOf(flag) != "fmad"; }) + Args{"--fmad=false"};
}

void identifyNvcc(Executor &executor, Toolchain &toolchain) {
  BuildStep step = probeStep({toolchain.cDriver, "--version"}, programStamp(executor, toolchain.cDriver));
  step.cacheable = false; // it is often a script that leads to the toolkit of the day
  const std::string said = executor.trial({{step}}).steps[0].out.read();
  const size_t at = said.find(", V");
  if (at == std::string::npos || !hasText(said, "Cuda compilation tools")) {
    toolchain.missing =
        fmt::format("{} is not nvcc; asked for its --version, it says: {}", toolchain.cDriver.string(),
                    said.empty() ? "nothing" : firstLines(said, 3));
    return;
  }
  toolchain.version = firstLine(said.substr(at + 3));
  toolchain.compiler = fs::canonical(toolchain.cDriver);
  const fs::path folder = toolchain.compiler.parent_path();
  Hasher hasher;
  hasher.add(said).add(step.salt);
  for (const fs::path &program :
       {folder / "ptxas", folder / "../nvvm/bin/cicc", findProgram("gcc").value_or("")})
    hasher.add(programStamp(executor, program));
  for (const char *name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN"})
    hasher.add(environmentValue(name));
  toolchain.fingerprint = hasher.digest();
}

/// nvcc ignores what a step has no use for, so only files are kept from it. GCC's rules would take -lineinfo for a library.
Args nvccCompileFlags(const Args &flags) {
  return filterFlags(flags, [](const Flag &flag) { return flag[0].starts_with('-'); });
}

std::string rejectionByNvcc(Executor &executor, const Toolchain &toolchain, const Args &flags) {
  BuildStep step =
      probeStep(Args{toolchain.cDriver} + nvccCompileFlags(flags) + Args{"--dryrun", "-c", "empty.cu"},
                toolchain.fingerprint);
  step.texts = {{"empty.cu", ""}};
  const StepResult answer = executor.trial({{step}}).steps[0];
  const std::string said = answer.err.read();
  const size_t fatal = said.find("nvcc fatal");
  return answer.succeeded() ? "" : firstLine(said.substr(fatal == std::string::npos ? 0 : fatal));
}

Gpu runProbe(Executor &executor, const Toolchain &toolchain, const Args &command, const Args &flags) {
  const BuildRequest request{
      &toolchain, {{resourceFolder() / "runtime/gpu_probe.cu", Language::Cuda}}, flags};
  return gpuSeenIn(executor.trial({nvccSteps(request), RunStep{.command = command, .timeout = Seconds(60)}}));
}

Gpu probeWithNvcc(Executor &executor, const Toolchain &toolchain, const Args &runner,
                  const Args &architectureFlags) {
  const Args command = runner + Args{fmt::format("./{}", ProgramName)};
  if (!architectureFlags.empty())
    return runProbe(executor, toolchain, command, architectureFlags);
  const Gpu named = runProbe(executor, toolchain, command + Args{"--name-only"}, {});
  return named.problem.empty() ? runProbe(executor, toolchain, command, {"-arch=" + named.architecture})
                               : named;
}

Args nvccLinkFlags(const Args &flags) {
  return filterFlags(flags, [](const Flag &flag) {
    return !isPreprocessorFlag(flag) && !contains(Args{"x", "pre-include"}, optionOf(flag));
  });
}

Args nvccArguments(const BuildRequest &request, const Source &source) {
  return Args{request.toolchain->cDriver} + nvccCompileFlags(source.flags.value_or(request.flags)) +
         Args{"-I" + includeFolder().string()};
}

/// Builds lib/runtime/cuda_launches.c, which sees whether each launch worked.
BuildStep launchWatcherStep(const BuildRequest &request) {
  const std::string source = resourceFolder() / "runtime/cuda_launches.c";
  const std::string object = "launches.o";
  const auto choosesHost = [](const Flag &flag) {
    return contains(Args{"ccbin", "compiler-bindir"}, optionOf(flag));
  };
  return {.command = Args{request.toolchain->cDriver} + filterFlags(request.flags, choosesHost) +
                     Args{"-Xcompiler", "-fPIC", "-c", source, "-o", object},
          .environment = compilerEnvironment(),
          .salt = request.toolchain->fingerprint,
          .files = {source},
          .output = object};
}

Args launchWatcherFlags() {
  Args options = {"--wrap=cudaMalloc", "--wrap=cudaMallocManaged"};
  for (const char *launch :
       {"__cudaLaunchKernel", "cudaLaunchKernel", "cudaLaunchCooperativeKernel", "cudaLaunchKernelExC"})
    append(options, {fmt::format("--wrap={}", launch), fmt::format("--wrap={}_ptsz", launch)});
  return {"-Xlinker", join(options, ",")};
}

} // namespace

const DeviceFamily &nvccFamily() {
  static const DeviceFamily family = {
      .family = Family::Nvcc,
      .language = Language::Cuda,
      .programs = {"nvcc", "/usr/local/cuda/bin/nvcc"},
      .howToGet =
          "get NVIDIA's CUDA toolkit, or conda-forge's cuda-nvcc, and put its nvcc on the PATH or in --cc",
      .usualFlags = {{"-O3"}, {"-O3", "-Xptxas", "-O1"}, {"-O3", "--fmad=false"}},
      .witnessFlags = {},
      .referenceNeedsGpu = true,
      .identify = identifyNvcc,
      .rejection = rejectionByNvcc,
      .referenceFlags = unoptimisedDeviceFlags,
      .withoutContraction = withoutFmad,
      .probe = probeWithNvcc};
  return family;
}

std::vector<BuildStep> nvccSteps(const BuildRequest &request) {
  const Toolchain &toolchain = *request.toolchain;
  std::vector<BuildStep> steps;
  BuildStep link{.command = {toolchain.cDriver},
                 .environment = compilerEnvironment(),
                 .salt = toolchain.fingerprint,
                 .output = std::string(ProgramName),
                 .cacheable = false};
  for (const Source &source : request.sources) {
    const Args arguments = nvccArguments(request, source);
    const std::string object = objectName(steps.size());
    link.command.push_back(object);
    link.needs.push_back(steps.size());
    steps.push_back(
        {.command = arguments + Args{"-c", source.path, "-o", object, "-MD", "-MF", object + ".d"},
         .environment = compilerEnvironment(),
         .salt = toolchain.fingerprint,
         .output = object,
         .reads =
             [object, folders = includeFoldersOf(arguments)](const fs::path &folder) {
               return compileReads(folder / (object + ".d"), {"/usr/include"}, folders);
             },
         .cacheable = !hasText(join(arguments, " "), "native")});
    provideSource(steps.back(), source);
  }
  link.needs.push_back(steps.size());
  steps.push_back(launchWatcherStep(request));
  append(link.command, Args{steps.back().output} + launchWatcherFlags() + nvccLinkFlags(request.flags) +
                           Args{"-o", link.output});
  steps.push_back(link);
  return steps;
}

Args nvccCommand(const BuildRequest &request, const std::string &program) {
  Args command = Args{request.toolchain->cDriver} + request.flags + Args{"-I" + includeFolder().string()};
  for (const Source &source : request.sources)
    command.push_back(source.path);
  return command + Args{"-o", program};
}

bool relaxesDeviceArithmetic(const Flag &flag) {
  return contains(Args{"use-fast-math", "ftz", "prec-div", "prec-sqrt"}, optionOf(flag));
}

Args nvccFlagsInParts(const Args &flags) {
  Args parts;
  for (const Flag &flag : groupFlags(flags))
    if (optionOf(flag) == "use-fast-math")
      append(parts, {"--ftz=true", "--prec-div=false", "--prec-sqrt=false"});
    else if (const std::string list = valueOf(flag);
             contains(Args{"Xptxas", "ptxas-options"}, optionOf(flag)))
      for (const std::string_view option : split(list, ','))
        append(parts, {"-Xptxas", std::string(option)});
    else
      append(parts, flag);
  return parts;
}

} // namespace wrongcode
