#include "toolchain/target.h"

#include "support/error.h"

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

const Strings &knownTargets() {
  static const Strings targets = columnOf<std::string>(targetTable(), &TargetInfo::name);
  return targets;
}

std::string parseTarget(std::string_view name) {
  std::string lower = lowerCase(name);
  if (lower == "host")
    return hostTarget();
  for (const TargetInfo &info : targetTable())
    if (contains(info.aliases, lower))
      return info.name;
  if (lower != hostTarget() && !contains(knownTargets(), lower))
    throw Error("unknown target '{}'; {}", name, suggestion(name, knownTargets() + Strings{"host"}));
  return lower;
}

std::string targetTriple(std::string_view target) { return fmt::format("{}-linux-gnu", target); }

std::string gccPackage(std::string_view target, std::string_view major) {
  const std::string package = major.empty() ? "g++" : fmt::format("g++-{}", major);
  return target == hostTarget() ? package : package + "-" + replaceAll(targetTriple(target), "_", "-");
}

const TargetInfo &targetInfo(std::string_view target) {
  static const TargetInfo unknown;
  const auto found = std::ranges::find(targetTable(), target, &TargetInfo::name);
  return found != targetTable().end() ? *found : unknown;
}

std::string withVectorBits(const std::string &text, int bits) {
  return replaceAll(replaceAll(text, "{bits}", std::to_string(bits)), "{bytes}", std::to_string(bits / 8));
}

} // namespace wrongcode
