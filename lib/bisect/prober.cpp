#include "bisect/prober.h"

#include "kernel/llvm_ir.h"

namespace wrongcode {

Prober::Prober(Workbench &bench, const Divergence &divergence, std::function<void(size_t)> onBuild)
    : bench(bench), divergence(divergence), onBuild(std::move(onBuild)) {
  count(divergence.kernel, divergence.reference);
  count(divergence.kernel, divergence.cell);
}

Setup Prober::with(Words flags) const {
  Setup setup = divergence.cell;
  setup.flags = std::move(flags);
  return setup;
}

bool Prober::agrees(const CellResult &result) const {
  return result.outcome && (!divergence.expected || !compareOutcomes(*divergence.expected, *result.outcome,
                                                                     divergence.kernel.options));
}

Answer Prober::answerTo(const CellResult &result) const {
  const CellResult &original = divergence.result;
  if (agrees(result))
    return Answer::Good;
  const bool same =
      divergence.isCrash()
          ? result.crashKind == original.crashKind && result.crashSignature == original.crashSignature
          : result.outcome && (anyEndingCounts || result.outcome->ending == original.outcome->ending);
  return same ? Answer::Bad : Answer::CannotTell;
}

bool Prober::repeats(Setup setup, Answer answer, size_t mostRuns) {
  const auto deadline = std::chrono::steady_clock::now() + Seconds(1);
  setup.fresh = true;
  for (size_t runs = 0; runs < mostRuns && (runs < (divergence.runsPerTrial > 1 ? 1 : 2) ||
                                            std::chrono::steady_clock::now() < deadline);
       ++runs) {
    const CellResult result = run(divergence.kernel, setup);
    const bool isWrong = (result.outcome || result.crashKind) && !agrees(result);
    if (answer == Answer::Good ? !agrees(result) : !isWrong)
      return false;
  }
  return true;
}

CellResult Prober::run(const Kernel &kernel, Setup setup) {
  count(kernel, setup);
  setup.timeout = patienceFor(divergence, timeLimitFor(bench, kernel));
  return tryUntilWrong(bench, kernel, setup, divergence.expected, divergence.runsPerTrial);
}

Words Prober::messages(const Setup &setup) {
  count(divergence.kernel, setup);
  Words said;
  for (const StepResult &step : buildKernel(bench, divergence.kernel, setup).steps)
    said.push_back(step.err.read());
  return said;
}

std::string Prober::messagesOfStep(const Setup &setup, size_t step) {
  Words said = messages(setup);
  return step < said.size() ? std::move(said[step]) : "";
}

std::string Prober::print(const Setup &setup, size_t source, const Words &how) {
  count(divergence.kernel, setup, how);
  const BuildStep step = Builder::printStep(
      {setup.toolchain, sourcesUnder(divergence.kernel, setup.flags), setup.flags}, source, how);
  const StepResult result = bench.executor.trial({{step}}).steps[0];
  return result.succeeded() ? result.out.read() : "";
}

StepResult Prober::askCompiler(const Words &flags) {
  const Toolchain &toolchain = *divergence.cell.toolchain;
  const Language language = linkLanguage(divergence.kernel.sources);
  const Words command =
      toolchain.driver(language) + compileFlags(flags, language) +
      Words{"-S", "-o", "empty.s", "-x", language == Language::C ? "c" : "c++", "/dev/null"};
  return bench.executor.trial({{probeStep(command, toolchain.fingerprint)}}).steps[0];
}

bool Prober::usesLto() const {
  const Words said = filterFlags(divergence.cell.flags, [](const Flag &flag) {
    return flag[0] == "-flto" || flag[0].starts_with("-flto=") || flag[0] == "-fno-lto";
  });
  return !said.empty() && said.back() != "-fno-lto";
}

size_t Prober::builds() {
  const std::scoped_lock lock(mutex);
  return built.size();
}

void Prober::count(const Kernel &kernel, const Setup &setup, const Words &how) {
  Hasher key;
  key.add(setup.toolchain->fingerprint).add(setup.flags).add(how);
  for (const Source &source : kernel.sources)
    key.add(source.text.value_or("")).add(source.flags.value_or(setup.flags));
  const std::scoped_lock lock(mutex);
  if (built.insert(key.digest()).second && onBuild)
    onBuild(built.size());
}

} // namespace wrongcode
