#include "kernel/project/ninja_fortran.h"

#include "support/shell.h"
#include "toolchain/driver_call.h"

namespace wrongcode {
namespace {

bool isPreprocessedCopy(const fs::path &file) {
  return file.stem().string().ends_with("-pp") && hasText(file.string(), "CMakeFiles/");
}

std::string noteBeside(const fs::path &copy) { return copy.string() + ".arguments"; }

} // namespace

void notePreprocessing(const Args &arguments) {
  const DriverCall call = parseDriverCall(arguments, Language::Fortran);
  std::error_code ignored;
  // Flang's output is redirected by the shell.
  const fs::path copy =
      call.output.empty() ? fs::read_symlink("/proc/self/fd/1", ignored) : fs::path(call.output);
  if (contains(arguments, "-E") && call.sources.size() == 1 && isPreprocessedCopy(copy))
    writeFile(noteBeside(copy), shellJoin(call.rest));
}

Args withoutPreprocessedCopy(const Args &arguments) {
  const DriverCall call = parseDriverCall(arguments, Language::Fortran);
  const auto note = call.job == DriverCall::Job::Compile && call.sources.size() == 1 &&
                            isPreprocessedCopy(call.sources[0].path)
                        ? tryReadFile(noteBeside(call.sources[0].path))
                        : std::nullopt;
  if (!note)
    return arguments;
  const Args original = splitWords(*note);
  const std::vector<Flag> given = groupFlags(original);
  const auto addsFolder = [&](const Flag &flag) {
    return hasProperty(flag, flag_is::ModulePath | flag_is::HeaderPath) && !contains(given, flag);
  };
  return original + filterFlags(call.flags(), addsFolder) + Args{"-c", "-o", call.output};
}

} // namespace wrongcode
