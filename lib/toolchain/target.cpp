#include "toolchain/target.h"

#include "support/error.h"
#include "support/once_map.h"
#include "toolchain/flags.h"

#include <sys/utsname.h>

namespace wrongcode {
namespace {

std::string_view architectureIn(std::string_view triple) { return triple.substr(0, triple.find('-')); }

const TargetInfo *targetCalled(std::string_view name) {
  const auto found = std::ranges::find_if(targetTable(), [&](const TargetInfo &info) {
    return name == info.name || name == info.machine || name == architectureIn(info.triple) ||
           contains(info.aliases, name);
  });
  return found == targetTable().end() ? nullptr : &*found;
}

} // namespace

const std::string &hostTarget() {
  static const std::string host = [] {
    utsname names{};
    uname(&names);
    const std::string machine = static_cast<const char *>(names.machine);
    const TargetInfo *info = targetCalled(machine);
    return info != nullptr ? info->name : machine;
  }();
  return host;
}

const Strings &knownTargets() {
  static const Strings targets = columnOf<std::string>(targetTable(), &TargetInfo::name);
  return targets;
}

std::string parseTarget(std::string_view name) {
  const std::string lower = lowerCase(name);
  if (lower == "host" || lower == hostTarget())
    return hostTarget();
  if (const TargetInfo *info = targetCalled(lower))
    return info->name;
  throw Error("unknown target '{}'; {}", name, suggestion(name, knownTargets() + Strings{"host"}));
}

std::string targetOfTriple(std::string_view triple) {
  const TargetInfo *info = targetCalled(architectureIn(triple));
  // Arm has a second ABI, without floating-point registers.
  const bool fits = info != nullptr && triple.ends_with("hf") == info->triple.ends_with("hf");
  return fits ? info->name : std::string(architectureIn(triple));
}

std::string targetArchitecture(std::string_view target) {
  return std::string(architectureIn(targetTriple(target)));
}

Args flagsForMarch(std::string_view target, const std::string &march) {
  return march.empty() ? Args() : Args{std::string(targetInfo(target).optionFor(march)) + march};
}

bool namesCpu(std::string_view flag) { return startsWithAny(flag, Args{"-march=", "-mcpu=", "-mfpu="}); }

std::string probesMacro(std::string_view target) {
  return macroWithText("WRONGCODE_TARGET",
                       fmt::format("targets/{}.h", contains(knownTargets(), target) ? target : "unknown"));
}

std::string gccPackage(std::string_view target, std::string_view major) {
  const std::string package = major.empty() ? "g++" : fmt::format("g++-{}", major);
  return target == hostTarget() ? package : package + "-" + replaceAll(targetTriple(target), "_", "-");
}

const TargetInfo &targetInfo(std::string_view target) {
  static OnceMap<TargetInfo> others;
  const auto found = std::ranges::find(targetTable(), target, &TargetInfo::name);
  if (found != targetTable().end())
    return *found;
  const std::string name(target);
  return others.get(name, [&] { return TargetInfo{name, name + "-linux-gnu", name, "qemu-" + name}; });
}

std::string withVectorBits(const std::string &text, int bits) {
  return replaceAll(replaceAll(text, "{bits}", std::to_string(bits)), "{bytes}", std::to_string(bits / 8));
}

} // namespace wrongcode
