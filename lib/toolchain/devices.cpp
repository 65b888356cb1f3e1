#include "toolchain/devices.h"

#include "toolchain/diagnostics.h"
#include "toolchain/nvcc/nvcc.h"
#include "toolchain/triton/triton.h"

namespace wrongcode {
namespace {

template <class Fits> const DeviceFamily *deviceFamilyWhere(Fits fits) {
  const auto found = std::ranges::find_if(deviceFamilies(), fits);
  return found == deviceFamilies().end() ? nullptr : *found;
}

} // namespace

const std::vector<const DeviceFamily *> &deviceFamilies() {
  static const std::vector<const DeviceFamily *> families = {&nvccFamily(), &tritonFamily()};
  return families;
}

const DeviceFamily *deviceFamilyOf(Family family) {
  return deviceFamilyWhere([&](const DeviceFamily *one) { return one->family == family; });
}

const DeviceFamily *deviceFamilyOf(Language language) {
  return deviceFamilyWhere([&](const DeviceFamily *one) { return one->language == language; });
}

const DeviceFamily *deviceFamilyOfDriver(const fs::path &driver) {
  return deviceFamilyWhere(
      [&](const DeviceFamily *one) { return startsWithAny(driver.filename().string(), one->programs); });
}

bool namesArchitecture(const Flag &flag) {
  return startsWithAny(
      flag[0], Args{"-arch", "--gpu-architecture", "-gencode", "--generate-code", "-code", "--gpu-code"});
}

Gpu gpuSeenIn(const Trial &trial) {
  if (!trial.built())
    return {.problem = "a trivial kernel does not build: " +
                       firstLine(failureMessage(trial.steps.back().ending, trial.steps.back().err.read()))};
  const std::string said = trial.outcome->out.read();
  for (const std::string_view line : split(said, '\n')) {
    const auto words = split(line, ' ');
    if (words.size() > 2 && words[0] == "gpu")
      return {std::string(words[1]), std::string(trim(line.substr(line.find(' ', words[0].size() + 1))))};
    if (words.size() > 1 && words[0] == "no-gpu")
      return {.problem = std::string(trim(line.substr(words[0].size())))};
  }
  const std::string errors = trial.outcome->err.read();
  const auto lines = split(trim(errors), '\n');
  return {.problem = "a trivial kernel ends with " + toString(trial.outcome->ending) +
                     (lines.empty() ? "" : ": " + abbreviate(lines.back(), 200))};
}

std::optional<fs::path> findComputeSanitizer(const Toolchain &toolchain) {
  const auto beside = findProgram(toolchain.cDriver.parent_path() / "compute-sanitizer");
  return beside && toolchain.missing.empty() ? beside : findProgram("compute-sanitizer");
}

} // namespace wrongcode
