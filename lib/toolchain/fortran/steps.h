// How a Fortran source is compiled.
#pragma once

#include "toolchain/builder.h"

namespace wrongcode {

/// With flang's path after it, this has wrongcode-clang stand in for flang.
constexpr std::string_view FlangOption = "--flang=";

/// The compiler and its flags.
Args fortranCommand(const BuildRequest &request, const Source &source);

/// Has the step first write the module files of these sources. So each step stands alone.
void provideModules(BuildStep &step, const BuildRequest &request, const std::vector<size_t> &providers);

BuildStep fortranStep(const BuildRequest &request, size_t index, const std::vector<size_t> &providers);

} // namespace wrongcode
