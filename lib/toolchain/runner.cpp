#include "toolchain/runner.h"

#include "support/error.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/diagnostics.h"
#include "toolchain/emulator.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

/// Reads the lines of runtime/cpu_probe.c. A runner may print lines of its own among them.
std::optional<CpuFacts> parseCpuFacts(std::string_view text) {
  CpuFacts cpu;
  for (const std::string_view line : split(text, '\n')) {
    const auto words = split(trim(line), ' ');
    if (words.size() == 4 && words[0] == "feature")
      cpu.features.push_back({std::string(words[1]), std::string(words[2]), words[3] == "1"});
    else if (words.size() == 2 && words[0] == "vector-bits")
      cpu.vectorBits = parseNumber<int>(words[1]);
    else if (trim(line) == "probe done")
      return cpu;
  }
  return std::nullopt;
}

std::string lackedFeatures(const CpuFacts &cpu, const FlagFacts &facts, const Args &required) {
  constexpr size_t mostNamed = 4;
  Strings lacked;
  for (const std::string &name : required) {
    const auto feature = std::ranges::find(cpu.features, name, &CpuFacts::Feature::name);
    if (feature == cpu.features.end() || !feature->present)
      addOnce(lacked, name);
  }
  for (const CpuFacts::Feature &feature : cpu.features)
    if (!feature.present && facts.defines(feature.macro))
      addOnce(lacked, feature.name);
  if (lacked.size() > mostNamed + 1) {
    lacked[mostNamed] = fmt::format("and {} more", lacked.size() - mostNamed);
    lacked.resize(mostNamed + 1);
  }
  return join(lacked, ", ");
}

} // namespace

const Strings &knownFeatures() {
  // From the probes' own tables, where each entry starts with the name.
  static const Strings names = [] {
    Strings found;
    std::string source;
    for (const std::string &target : knownTargets())
      source += readFile(resourceFolder() / "runtime/targets" / (target + ".h"), "source", MiB);
    for (const std::string_view line : split(source, '\n'))
      if (trim(line).starts_with("{\"") || trim(line).starts_with("TRY(\""))
        addOnce(found, std::string(split(line, '"')[1]));
    return found;
  }();
  return names;
}

bool hasScalableVectors(const FlagFacts &facts) {
  return std::ranges::any_of(
      targetTable(), [&](const TargetInfo &info) { return facts.macros.contains(info.scalable.macro); });
}

std::optional<int> fixedVectorBits(const FlagFacts &facts) {
  for (const TargetInfo &info : targetTable())
    if (const auto bits = parseNumber<int>(facts.macro(info.scalable.fixedBitsMacro)); bits > 0)
      return bits;
  return std::nullopt;
}

int parseVectorBits(std::string_view text) {
  const auto bits = parseNumber<int>(text);
  if (!bits || *bits < 128 || *bits > 65536 || *bits % 128 != 0)
    throw Error("'{}' is no vector length; give a multiple of 128 bits, such as 256", text);
  return *bits;
}

Runner Runners::choose(const Toolchain &toolchain, const Args &custom, std::optional<int> vectorBits) {
  Runner runner{custom, vectorBits};

  for (std::string &word : runner.command)
    word = withVectorBits(word, vectorBits.value_or(128));
  if (!custom.empty() ||
      (toolchain.target == hostTarget() && (!vectorBits || cpu(toolchain, {}).vectorBits == vectorBits)))
    return runner;
  const std::string &name = targetInfo(toolchain.target).emulator;
  const std::string &emulator = emulators.get(name, [&] {
    // The last is conda-forge's.
    for (const std::string &spelling : {name, name + "-static", replaceAll(name, "qemu-", "qemu-execve-")})
      if (const auto found = findProgram(spelling))
        return found->string();
    return name;
  });
  runner.command = Args{emulator} + qemuOptions(toolchain.target, vectorBits);
  return runner;
}

const CpuFacts &Runners::cpu(const Toolchain &toolchain, const Args &runner) {
  return cpus.get(Hasher().add(toolchain.fingerprint).add(runner).digest(),
                  [&] { return probe(toolchain, runner); });
}

CpuFacts Runners::probe(const Toolchain &toolchain, const Args &runner) {
  const auto problem = [](std::string text) { return CpuFacts{std::move(text), {}, {}}; };
  if (!runner.empty() && !runner[0].starts_with('/'))
    return problem(fmt::format("{} was not found; install qemu-user, or name a --runner", runner[0]));

  BuildRequest request{
      &toolchain, {{resourceFolder() / "runtime/cpu_probe.c"}}, {probesMacro(toolchain.target)}};
  Trial trial;
  for (const bool quickLink : {true, false}) {
    request.quickLink = quickLink;
    Plan plan{builder.steps(request),
              RunStep{.command = runner + Args{fmt::format("./{}", ProgramName)}, .timeout = Seconds(60)}};
    for (BuildStep &step : plan.steps)
      step.timeout = std::max(executor.settings().build.time, Seconds(10));
    trial = executor.trial(plan);
    if (trial.built() || trial.steps.size() == 1)
      break;
  }
  if (!trial.built()) {
    const StepResult &failed = trial.steps.back();
    if (crashKind(failed.ending, failed.err.read()))
      return {}; // let it crash on the kernels, where that is a finding
    return problem(fmt::format("{} cannot build programs for {} ({}); install {}", toolchain.name,
                               toolchain.target, firstLine(failureMessage(failed.ending, failed.err.read())),
                               gccPackage(toolchain.target)));
  }
  if (auto cpu = parseCpuFacts(trial.outcome->out.read()); cpu && trial.outcome->ending.succeeded())
    return std::move(*cpu);
  const std::string said = firstLine(trial.outcome->err.read());
  return problem(fmt::format("a trivial program for {} does not run {}: {}{}", toolchain.target,
                             runner.empty() ? "here" : "under " + shellJoin(runner),
                             trial.outcome->ending.succeeded() ? "its output did not arrive"
                                                               : toString(trial.outcome->ending),
                             said.empty() ? "" : " (" + said + ")"));
}

std::string Runners::obstacle(const Toolchain &toolchain, const FlagFacts &facts, const Runner &runner,
                              const Strings &requiredFeatures) {
  const CpuFacts &found = cpu(toolchain, runner.command);
  if (!found.problem.empty() || found.features.empty())
    return found.problem;
  const std::string who =
      runner.command.empty() ? "this CPU" : "the CPU under " + commandName(runner.command[0]);
  if (const std::string lacked = lackedFeatures(found, facts, requiredFeatures); !lacked.empty())
    return fmt::format("{} lacks {}; use a machine that has it, or an emulator through --runner", who,
                       lacked);
  if (!runner.vectorBits)
    return "";
  if (found.vectorBits != runner.vectorBits)
    return fmt::format("{} has vectors of {} bits, not {}; a --runner can pass {{bits}} or {{bytes}} on", who,
                       found.vectorBits.value_or(0), *runner.vectorBits);
  if (const auto fixed = fixedVectorBits(facts); fixed && fixed != runner.vectorBits)
    return fmt::format("the flags compile for vectors of exactly {} bits; use --vector-bits {}", *fixed,
                       *fixed);
  if (const auto least = parseNumber<int>(facts.macro(targetInfo(toolchain.target).scalable.leastBitsMacro));
      least && least > runner.vectorBits)
    return fmt::format("the flags compile for vectors of at least {} bits; use --vector-bits {}", *least,
                       *least);
  return "";
}

bool Runners::lacksAny(const Toolchain &toolchain, const Runner &runner, const Strings &features) {
  const CpuFacts &found = cpu(toolchain, runner.command);
  return !found.features.empty() && !lackedFeatures(found, {}, features).empty();
}

} // namespace wrongcode
