#include "triage/subject.h"

#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/identify.h"
#include "toolchain/openmp.h"
#include "toolchain/target.h"

namespace wrongcode {

const std::vector<const Toolchain *> &Panel::all(Family family, const std::string &target) {
  return lists.get("all " + toString(family) + target, [&] {
    std::vector<const Toolchain *> found = bench.catalog.select("all", target);
    std::erase_if(found,
                  [&](const Toolchain *one) { return one->family != family || !one->missing.empty(); });
    std::ranges::reverse(found);
    return found;
  });
}

const Toolchain *Panel::first(Family family, const std::string &target) {
  if (const Toolchain *clang = family == Family::Clang ? helpersClang(target) : nullptr)
    return clang;
  const auto &newest = lists.get(toString(family) + target,
                                 [&] { return bench.catalog.select("newest-" + toString(family), target); });
  return newest.empty() || !newest[0]->missing.empty() ? nullptr : newest[0];
}

const Toolchain *Panel::helpersClang(const std::string &target) {
  const auto &found = lists.get("helper " + target, [&] {
    const auto driver = findProgram(WRONGCODE_LLVM_PROGRAMS "/clang");
    const auto usual = findProgram("clang-" WRONGCODE_LLVM_MAJOR);
    if (!driver)
      return std::vector<const Toolchain *>();
    return bench.catalog.select(usual && fs::equivalent(*usual, *driver) ? *usual : *driver, target);
  });
  return found.empty() ? nullptr : found[0];
}

const Program *Panel::helper() {
  const auto &found = helpers.get("", [&]() -> std::optional<Program> {
    const auto path = findProgram(installPrefix() / "bin/wrongcode-clang");
    if (!path)
      return std::nullopt;
    return Program{*path, digestOf(programStamp(bench.executor, *path))};
  });
  return found ? &*found : nullptr;
}

bool Subject::usesOpenMp() const {
  return asksForOpenMp(reference.flags) ||
         std::ranges::any_of(kernel.sources, asksForOpenMp, &Source::ownFlags);
}

Words Subject::prebuilt() const {
  return kernel.project ? kernel.project->untested : prebuiltLibraries(reference.flags);
}

Setup Subject::under(const Toolchain &toolchain, Setup setup) const {
  const auto accepts = [&](const Words &flags) {
    return bench.builder.rejection(toolchain, linkLanguage(kernel.sources), flags).empty();
  };
  if (setup.toolchain == &toolchain)
    return setup;
  setup.toolchain = &toolchain;
  setup.flags = filterFlags(setup.flags, [](const Flag &flag) { return !isWarningFlag(flag); });
  if (!accepts(setup.flags))
    setup.flags = filterFlags(setup.flags, accepts);
  return setup;
}

Setup Subject::forChecking(const Toolchain &toolchain, const Words &flags) const {
  constexpr double slowdown = 10;
  const Language language = linkLanguage(kernel.sources);
  Setup setup = reference;
  setup.flags =
      Words{"-O0", "-ffp-contract=off", "-g"} + filterFlags(reference.flags, [](const Flag &flag) {
        return flag[0] == "-fno-strict-aliasing" || !(isOptimisation(flag) || isWarningFlag(flag) ||
                                                      flag[0] == "-static" || hasText(flag[0], "sanitize"));
      });
  const FlagFacts &facts = bench.builder.facts(*reference.toolchain, language, reference.flags);
  if (toolchain.target == hostTarget() && !isNative()) {
    setup.runner = {};
    if (target() != hostTarget() || !bench.runners.obstacle(*reference.toolchain, facts, {}, {}).empty())
      std::erase_if(setup.flags, [](const std::string &flag) { return flag.starts_with("-m"); });
    if (facts.macros.contains("__CHAR_UNSIGNED__"))
      setup.flags.emplace_back("-funsigned-char");
  }
  // Fixed addresses keep reports the same from run to run, and older sanitizers need them on newer kernels.
  if (const auto setarch = setup.runner.command.empty() ? findProgram("setarch") : std::nullopt)
    if (const Words fixed = {*setarch, "-R"}; bench.runners.cpu(toolchain, fixed).problem.empty())
      setup.runner = {fixed, setup.runner.vectorBits, true};
  if (outcome->ending.kind != Ending::Kind::TimeLimit)
    setup.timeout = timeLimitFor(bench, kernel) * slowdown;
  if (kernel.language() == Language::Ir && hasFlagStarting(flags, "-fsanitize="))
    setup.frontEnd = panel.helper();
  return withFlags(under(toolchain, setup), flags);
}

KernelTrial Subject::attempt(Setup &setup) const {
  KernelTrial trial = tryKernel(bench, kernel, setup);
  if (!trial.built() && hasText(trial.steps.back().err.read(), "[-W")) {
    append(setup.flags, lenientFlags(*setup.toolchain));
    trial = tryKernel(bench, kernel, setup);
  }
  if (const std::scoped_lock lock(mutex); trial.beforeEmulatorCrash && firstEmulatorCrash.empty())
    firstEmulatorCrash = trial.notRun;
  return trial;
}

void Subject::doubtAfterEmulatorCrash(std::vector<Evidence> &evidence) const {
  if (const std::scoped_lock lock(mutex); !firstEmulatorCrash.empty())
    evidence.push_back(
        {"emulator", Evidence::Doubt,
         "a check or an experiment has no result, for " + std::exchange(firstEmulatorCrash, "")});
}

std::optional<std::string> Subject::askHelper(const Source &source, const Words &job) const {
  const Toolchain *clang = panel.helpersClang(target());
  if (clang == nullptr || panel.helper() == nullptr || !isCOrCxx(source.language))
    return std::nullopt;
  const Words flags = withSerialOpenMp(under(*clang, reference)).flags + lenientFlags(*clang);
  Source read = source;
  read.ownFlags = filterFlags(source.ownFlags, [](const Flag &flag) { return !isOptimisation(flag); });
  const BuildStep step = Builder::printStep({clang, {read}, flags, true, panel.helper()}, 0, job);
  const StepResult answer = bench.executor.trial({{step}}).steps[0];
  return answer.succeeded() ? std::optional(answer.out.read()) : std::nullopt;
}

bool Subject::same(const std::shared_ptr<const Outcome> &a, const std::shared_ptr<const Outcome> &b) const {
  return a && b && !compareOutcomes(*a, *b, kernel.options);
}

bool Subject::differ(const std::shared_ptr<const Outcome> &a, const std::shared_ptr<const Outcome> &b) const {
  return a && b && !same(a, b);
}

bool Subject::isUsersFile(const std::string &file) const {
  if (std::ranges::find(kernel.sources, fs::path(file), &Source::path) != kernel.sources.end() ||
      (kernel.project && isWithin(file, kernel.project->directory)))
    return true;
  const bool isSystems = file.starts_with("/usr/include/") || file.starts_with("/usr/lib/") ||
                         hasText(file, "/include/c++/") ||
                         file.starts_with((resourceFolder() / "runtime").string());
  std::error_code ignored;
  return file.starts_with('/') && !isSystems && fs::is_regular_file(file, ignored);
}

bool Subject::sourcesMention(const Words &texts) const {
  return std::ranges::any_of(kernel.sources, [&](const Source &source) {
    return hasAnyText(tryReadFile(source.path).value_or(""), texts);
  });
}

Setup withSerialOpenMp(Setup setup) {
  if (std::erase_if(setup.flags, [](const std::string &flag) { return flag.starts_with("-fopenmp"); }) > 0)
    append(setup.flags, {"-fopenmp-simd", "-isystem", resourceFolder() / "runtime/serial_openmp"});
  return setup;
}

std::string nameOf(const Setup &setup) {
  const auto level = std::find_if(setup.flags.rbegin(), setup.flags.rend(),
                                  [](const std::string &flag) { return flag.starts_with("-O"); });
  return setup.toolchain->name + (level == setup.flags.rend() ? "" : " at " + *level);
}

std::string nameWithFlags(const Setup &setup) {
  const Words flags = filterFlags(
      setup.flags, [](const Flag &flag) { return !isPreprocessorFlag(flag) && !isWarningFlag(flag); });
  return setup.toolchain->name + (flags.empty() ? "" : " at " + shellJoin(flags));
}

} // namespace wrongcode
