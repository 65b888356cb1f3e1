#include "toolchain/runner.h"

#include "support/error.h"
#include "support/resources.h"
#include "support/shell.h"
#include "toolchain/diagnostics.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

std::optional<int> macroValue(const FlagFacts &facts, const std::string &name) {
  const auto found = facts.macros.find(name);
  return found == facts.macros.end() ? std::nullopt : parseNumber<int>(found->second);
}

Words qemuOptions(const std::string &target, std::optional<int> bits) {
  if (target == "x86_64")
    return {"-cpu", "max"};
  if (target == "aarch64" && bits)
    return {"-cpu", fmt::format("max,sve-default-vector-length={}", *bits / 8)};
  if (target == "riscv64" && bits)
    return {"-cpu", fmt::format("rv64,v=true,vext_spec=v1.0,vlen={}", *bits)};
  return {};
}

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

std::string lackedFeatures(const CpuFacts &cpu, const FlagFacts &facts, const Words &required) {
  constexpr size_t mostNamed = 4;
  Words lacked;
  for (const std::string &name : required) {
    const auto feature = std::ranges::find(cpu.features, name, &CpuFacts::Feature::name);
    if (feature == cpu.features.end() || !feature->present)
      addOnce(lacked, name);
  }
  for (const CpuFacts::Feature &feature : cpu.features)
    if (!feature.present && facts.macros.contains(feature.macro))
      addOnce(lacked, feature.name);
  if (lacked.size() > mostNamed + 1) {
    lacked[mostNamed] = fmt::format("and {} more", lacked.size() - mostNamed);
    lacked.resize(mostNamed + 1);
  }
  return join(lacked, ", ");
}

} // namespace

const Words &knownFeatures() {
  // From the probe's own tables, where each entry starts with the name.
  static const Words names = [] {
    Words found;
    const std::string source = readFile(resourceFolder() / "runtime/cpu_probe.c", "source", MiB);
    for (const std::string_view line : split(source, '\n'))
      if (trim(line).starts_with("{\"") || trim(line).starts_with("TRY(\""))
        addOnce(found, std::string(split(line, '"')[1]));
    return found;
  }();
  return names;
}

bool hasScalableVectors(const FlagFacts &facts) {
  return facts.macros.contains("__ARM_FEATURE_SVE") || facts.macros.contains("__riscv_vector");
}

std::optional<int> fixedVectorBits(const FlagFacts &facts) {
  for (const char *macro : {"__ARM_FEATURE_SVE_BITS", "__riscv_v_fixed_vlen"})
    if (const auto bits = macroValue(facts, macro); bits > 0)
      return bits;
  return std::nullopt;
}

int parseVectorBits(std::string_view text) {
  const auto bits = parseNumber<int>(text);
  if (!bits || *bits < 128 || *bits > 65536 || *bits % 128 != 0)
    throw Error("'{}' is no vector length; give a multiple of 128 bits, such as 256", text);
  return *bits;
}

std::string emulatorCrash(const Runner &runner, const Outcome &outcome) {
  if (runner.command.empty() || outcome.ending.succeeded())
    return "";
  const std::string said = outcome.err.read();
  for (const std::string_view line : split(said, '\n'))
    if ((line.starts_with("qemu") &&
         hasAnyText(line, Words{": Assertion `", "QEMU internal SIG", "qemu: fatal: "})) ||
        (line.starts_with("ERROR:") &&
         hasAnyText(line, Words{"/tcg/", "/target/"}))) // an assertion of GLib's
      return fmt::format("the emulator itself crashed ({}); name a newer one in --runner",
                         abbreviate(line, 200));
  return "";
}

Runner Runners::choose(const Toolchain &toolchain, const Words &custom, std::optional<int> vectorBits) {
  Runner runner{custom, vectorBits};
  const int bits = vectorBits.value_or(128);
  for (std::string &word : runner.command)
    word = replaceAll(replaceAll(word, "{bits}", std::to_string(bits)), "{bytes}", std::to_string(bits / 8));
  if (!custom.empty() ||
      (toolchain.target == hostTarget() && (!vectorBits || cpu(toolchain, {}).vectorBits == vectorBits)))
    return runner;
  const std::string name = "qemu-" + toolchain.target;
  const std::string &emulator = emulators.get(name, [&] {
    return findProgram(name).value_or(findProgram(name + "-static").value_or(name)).string();
  });
  runner.command = Words{emulator} + qemuOptions(toolchain.target, vectorBits);
  return runner;
}

const CpuFacts &Runners::cpu(const Toolchain &toolchain, const Words &runner) {
  return cpus.get(Hasher().add(toolchain.fingerprint).add(runner).digest(),
                  [&] { return probe(toolchain, runner); });
}

CpuFacts Runners::probe(const Toolchain &toolchain, const Words &runner) {
  const auto problem = [](std::string text) { return CpuFacts{std::move(text), {}, {}}; };
  if (!runner.empty() && !runner[0].starts_with('/'))
    return problem(fmt::format("{} was not found; install qemu-user, or name a --runner", runner[0]));

  BuildRequest request{&toolchain, {{resourceFolder() / "runtime/cpu_probe.c"}}, {}};
  Trial trial;
  for (const bool quickLink : {true, false}) {
    request.quickLink = quickLink;
    Plan plan{builder.steps(request),
              RunStep{.command = runner + Words{fmt::format("./{}", ProgramName)}, .timeout = Seconds(60)}};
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
                              const Words &requiredFeatures) {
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
  if (const auto least = macroValue(facts, "__riscv_v_min_vlen"); least && least > runner.vectorBits)
    return fmt::format("the flags compile for vectors of at least {} bits; use --vector-bits {}", *least,
                       *least);
  return "";
}

bool Runners::lacksAny(const Toolchain &toolchain, const Runner &runner, const Words &features) {
  const CpuFacts &found = cpu(toolchain, runner.command);
  return !found.features.empty() && !lackedFeatures(found, {}, features).empty();
}

} // namespace wrongcode
