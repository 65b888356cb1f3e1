#include "toolchain/target.h"

#include "support/error.h"

#include <map>
#include <sys/utsname.h>

namespace wrongcode {

const std::string &hostTarget() {
  static const std::string machine = [] {
    utsname names{};
    uname(&names);
    return std::string(static_cast<const char *>(names.machine));
  }();
  return machine;
}

const Words &knownTargets() {
  static const Words targets = {"x86_64", "aarch64", "riscv64"};
  return targets;
}

std::string parseTarget(std::string_view name) {
  const std::map<std::string, std::string> aliases = {
      {"host", hostTarget()}, {"amd64", "x86_64"}, {"x86-64", "x86_64"}, {"arm64", "aarch64"}};
  std::string lower = lowerCase(name);
  if (const auto alias = aliases.find(lower); alias != aliases.end())
    return alias->second;
  if (lower != hostTarget() && !contains(knownTargets(), lower))
    throw Error("unknown target '{}'; {}", name, suggestion(name, knownTargets() + Words{"host"}));
  return lower;
}

std::string targetTriple(std::string_view target) { return fmt::format("{}-linux-gnu", target); }

std::string gccPackage(std::string_view target, std::string_view major) {
  const std::string package = major.empty() ? "g++" : fmt::format("g++-{}", major);
  return target == hostTarget() ? package : package + "-" + replaceAll(targetTriple(target), "_", "-");
}

} // namespace wrongcode
