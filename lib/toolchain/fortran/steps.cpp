#include "toolchain/fortran/steps.h"
#include "toolchain/fortran/inputs.h"

namespace wrongcode {
namespace {

Args fortranFlagsOf(const BuildRequest &request, const Source &source) {
  return withOwnFlags(source.flags.value_or(request.flags), source.ownFlags);
}

} // namespace

Args fortranCommand(const BuildRequest &request, const Source &source) {
  const Toolchain &toolchain = *request.toolchain;
  Args command = toolchain.driver(Language::Fortran);
  if (request.frontEnd != nullptr)
    command = Args{request.frontEnd->path, std::string(FlangOption) + command[0]};
  const Args flags = fortranFlagsOf(request, source);
  // Module files go into the step's own folder, where no other build sees them.
  Args arguments = fortranArguments(
      filterFlags(flags, [](const Flag &flag) { return !hasProperty(flag, flag_is::ModulePath); }),
      toolchain.family);
  if (const std::string folder = moduleFolderOf(flags); !folder.empty())
    arguments.push_back("-I" + folder);
  // The modules of this build come before any that the user has left in a folder that is searched.
  return command + (includeFoldersOf(arguments).empty() ? Args() : Args{"-I."}) + arguments;
}

void provideModules(BuildStep &step, const BuildRequest &request, const std::vector<size_t> &providers) {
  for (const size_t provider : providers) {
    const Source &source = request.sources[provider];
    const BuildRequest plain{request.toolchain, {}, request.flags};
    step.before.push_back(fortranCommand(plain, source) + Args{"-fsyntax-only", source.path});
    provideSource(step, source);
  }
}

BuildStep fortranStep(const BuildRequest &request, size_t index, const std::vector<size_t> &providers) {
  const Source &source = request.sources[index];
  BuildStep step{
      .command = fortranCommand(request, source) + Args{"-c", source.path, "-o", objectName(index)},
      .environment = compilerEnvironment(),
      .salt = request.toolchain->fingerprint + (request.frontEnd != nullptr ? request.frontEnd->stamp : ""),
      .output = objectName(index)};
  step.files = filesNamedBy(fortranArguments(fortranFlagsOf(request, source), request.toolchain->family));
  step.cacheable = areCacheable(step.command);
  provideSource(step, source);
  provideModules(step, request, providers);
  std::vector<Source> read = {source};
  for (const size_t provider : providers)
    read.push_back(request.sources[provider]);
  step.reads = [read = std::move(read), flags = source.flags.value_or(request.flags)](const fs::path &) {
    Reads all;
    for (const Source &one : read) {
      const Reads reads = fortranInputsOf(one, flags).reads;
      append(all.files, reads.files);
      append(all.searchFolders, reads.searchFolders);
      append(all.searchedNames, reads.searchedNames);
      all.cacheable &= reads.cacheable;
    }
    return all;
  };
  return step;
}

} // namespace wrongcode
