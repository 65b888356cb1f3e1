#include "toolchain/survey.h"

#include "toolchain/target.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

struct SurveyedSet {
  std::string target;
  std::string name;
  std::string march;
  std::optional<int> bits{};
};

std::vector<SurveyedSet> instructionSets() {
  std::vector<SurveyedSet> sets;
  for (const TargetInfo &target : targetTable())
    for (const auto &[name, march] : target.instructionSets)
      sets.push_back({target.name, name, march});
  for (const int bits : {128, 256, 512})
    for (const TargetInfo &target : targetTable())
      if (const auto &vectors = target.scalable; !vectors.name.empty())
        sets.push_back({target.name, fmt::format("{} at {} bits", vectors.name, bits), vectors.march, bits});
  return sets;
}

/// Trouble is worded as "...; install PACKAGE".
Capability capability(const std::string &target, std::string name, const std::string &trouble,
                      const std::string &otherwise) {
  constexpr std::string_view advice = "; install ";
  const size_t at = trouble.rfind(advice);
  const std::string rest = at == std::string::npos ? "" : trouble.substr(at + advice.size());
  return {target, std::move(name), trouble.empty() ? otherwise : trouble, trouble.empty(),
          rest.substr(0, rest.find(','))};
}

std::string troubleWith(Session &session, const Toolchain &toolchain) {
  if (!toolchain.missing.empty())
    return toolchain.missing;
  if (toolchain.family == Family::Gcc && !fs::exists(toolchain.compiler.parent_path() / "cc1plus"))
    return "it builds C, but not C++; install " + gccPackage(toolchain.target, toolchain.major());
  return session.runners.cpu(toolchain, session.runners.choose(toolchain, {}, std::nullopt).command).problem;
}

Capability surveyInstructionSet(Session &session, const SurveyedSet &set,
                                const std::vector<const Toolchain *> &working) {
  for (const Toolchain *toolchain : working) {
    const FlagFacts &facts =
        session.builder.facts(*toolchain, Language::C, flagsForMarch(set.target, set.march));
    if (!facts.rejection.empty())
      continue;
    const Runner runner = session.runners.choose(*toolchain, {}, set.bits);
    return capability(set.target, set.name, session.runners.obstacle(*toolchain, facts, runner, {}),
                      runner.command.empty() ? "runs natively"
                                             : "runs under " + commandName(runner.command[0]));
  }
  return {set.target, set.name, "no working compiler accepts " + flagsForMarch(set.target, set.march)[0]};
}

/// All of these are optional, and none comes as a Debian package.
std::vector<Capability> surveyDevices(Session &session) {
  const std::string target(DeviceTarget);
  std::vector<Capability> capabilities;
  for (const DeviceFamily *family : deviceFamilies()) {
    const Toolchain &toolchain = *session.catalog.usual(*family);
    const bool isThere = toolchain.missing.empty();
    capabilities.push_back({target, toolchain.name,
                            isThere ? fmt::format("{}, {}", toolchain.version, toolchain.cDriver.string())
                                    : "optional: " + toolchain.missing,
                            isThere});
    if (!isThere)
      continue;
    const Gpu gpu = family->probe(session.executor, toolchain, {}, {});
    capabilities.push_back({target, "a GPU for " + toolchain.name,
                            gpu.problem.empty() ? gpu.architecture + ", " + gpu.name
                                                : "its cells are only compiled: " + gpu.problem,
                            gpu.problem.empty()});
    if (family->language != Language::Cuda)
      continue;
    const auto sanitizer = findComputeSanitizer(toolchain);
    capabilities.push_back(
        {target, "compute-sanitizer",
         sanitizer ? sanitizer->string() : fmt::format("optional: {}", HowToGetComputeSanitizer),
         sanitizer.has_value()});
  }
  return capabilities;
}

} // namespace

std::vector<Capability> surveyMachine(Session &session) {
  std::vector<Capability> capabilities;
  Strings targets = {hostTarget()};
  for (const std::string &target : knownTargets())
    addOnce(targets, target);
  for (const std::string &target : targets) {
    const std::vector<const Toolchain *> toolchains = session.catalog.select("all", target);
    Strings troubles(toolchains.size());
    session.executor.forEach(toolchains.size(),
                             [&](size_t i) { troubles[i] = troubleWith(session, *toolchains[i]); });
    std::vector<const Toolchain *> working;
    for (size_t i = 0; i < toolchains.size(); ++i) {
      const Toolchain &toolchain = *toolchains[i];
      capabilities.push_back(
          capability(target, toolchain.name, troubles[i],
                     fmt::format("{}, {}", toolchain.version, toolchain.cDriver.string())));
      if (troubles[i].empty())
        working.push_back(&toolchain);
      if (troubles[i].empty() && toolchain.buildsFortran())
        capabilities.push_back(
            capability(target, session.catalog.forFortran(toolchain)->name, "",
                       fmt::format("{}, {}", toolchain.version, toolchain.fortranDriver.string())));
    }
    for (const auto &[family, package] : {std::pair{Family::Gcc, "g++"}, {Family::Clang, "clang-19"}})
      if (std::ranges::find(toolchains, family, &Toolchain::family) == toolchains.end())
        capabilities.push_back(
            capability(target, toString(family), fmt::format("not on the PATH; install {}", package), ""));
    for (const auto &[family, package] : {std::pair{Family::Gcc, "gfortran"}, {Family::Clang, "flang-19"}})
      if (target == hostTarget() &&
          std::ranges::all_of(toolchains, [&, family = family](const Toolchain *one) {
            return one->family != family || one->fortranDriver.empty();
          }))
        capabilities.push_back(
            {target, package, fmt::format("optional, for Fortran: install {}", package), false});
    if (const std::string &emulator = targetInfo(target).emulator;
        working.empty() && target != hostTarget() && !findProgram(emulator))
      capabilities.push_back(capability(target, emulator, "not on the PATH; install qemu-user", ""));
    for (const SurveyedSet &set : instructionSets())
      if (set.target == target)
        capabilities.push_back(surveyInstructionSet(session, set, working));
  }
  append(capabilities, surveyDevices(session));
  return capabilities;
}

} // namespace wrongcode
