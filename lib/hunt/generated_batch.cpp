#include "hunt/batch.h"
#include "hunt/generator/generate.h"
#include "hunt/generator/programs.h"
#include "toolchain/compiler_family.h"
#include "toolchain/remarks.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

using Functions = std::span<const generator::Function>;

/// The driver's lines by their ids. One that a crash has cut short lacks its newline.
std::map<std::string, std::string> linesById(const Outcome &outcome) {
  const std::string text = outcome.out.read();
  std::map<std::string, std::string> lines;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    const std::string line = text.substr(start, end - start);
    lines.emplace(line.substr(0, line.find_first_of(" \n")), line);
    start = end;
  }
  return lines;
}

uint64_t firstWrongRound(std::string_view expected, std::string_view actual) {
  const auto right = split(expected, ' ');
  const auto seen = split(actual, ' ');
  const auto place = std::ranges::mismatch(right, seen).in1 - right.begin();
  return static_cast<uint64_t>(std::clamp<ptrdiff_t>(place - 1, 0, std::ssize(right) - 2));
}

class GeneratedBatch : public Batch {
public:
  GeneratedBatch(const HuntSettings &settings, HuntSession &session, HuntState &state, const Strings &ids)
      : session(session), state(state), functions(generator::generateAll(settings.seed, ids)),
        language(functions[0].isCxx ? Language::Cxx : Language::C) {}

  BatchResult tryIn(const Cell &cell) override {
    BatchResult batchResult;
    trySome(functions, cell, batchResult);
    return batchResult;
  }

  [[nodiscard]] size_t loopsOf(const std::string &id) const override {
    return std::ranges::find(functions, id, &generator::Function::id)->loops;
  }

private:
  /// Where they do not build or their reference fails, halving finds the one that is the cause.
  /// False if the compiler crashed on any.
  bool trySome(Functions some, const Cell &cell, BatchResult &batchResult) {
    const generator::BatchSource batch = generator::batchOf(some);
    Attempted tried{kernelFromText("batch", language, batch.text), &cell, {}, {}};
    const BuildConfig config = withRuntimeSource(
        withFlags(cell.config, compilerFamily(cell.config.toolchain->family).vectorRemarkFlags),
        generator::DriverName);
    tried.reference =
        tryCell(session, tried.kernel, withRuntimeSource(session.referenceOf(cell), generator::DriverName));
    const bool referenceRuns = tried.reference.outcome && tried.reference.outcome->ending.succeeded();
    tried.result = referenceRuns ? tryCell(session, tried.kernel, config) : tried.reference;
    if (referenceRuns && tried.result.status == Status::Skipped)
      tried.result.outcome = runAsFarAsItGoes(tried.kernel, config);
    if (referenceRuns && tried.result.outcome) {
      noteVectorised(some, batch, tried.kernel, config, batchResult);
      compareEach(some, tried, config, batchResult);
      return true;
    }
    const bool crashes = tried.result.status == Status::CompilerCrash;
    if (tried.result.status == Status::Skipped) {
      state.note(fmt::format("{} programs were left out: {}", infoOf(language).name, tried.result.reason));
      return true;
    }
    if (some.size() > 1 &&
        exhaustsCompiler(tried.result.crashKind)) { // each halving would cost the limit again
      for (size_t i = 0; i < some.size(); ++i)
        trySome(some.subspan(i, 1), cell, batchResult);
      return false;
    }
    if (some.size() > 1) {
      const bool first = trySome(some.first(some.size() / 2), cell, batchResult);
      if (const bool second = trySome(some.subspan(some.size() / 2), cell, batchResult);
          !first || !second || !crashes)
        return first && second;
    }
    if (crashes) {
      batchResult.compared.push_back(some[0].id);
      keep(some, {}, tried, 0);
    } else if (referenceRuns) {
      tried.kernel = kernelFromText("", language, generator::wholeProgram(some));
      state.addUnbuildable(some[0].id, tried);
    } else {
      reportUnusable(some[0], cell, tried.result);
    }
    return !crashes;
  }

  /// The functions before one that the CPU or the emulator cannot run are still worth comparing.
  std::shared_ptr<const Outcome> runAsFarAsItGoes(const Kernel &kernel, const BuildConfig &config) {
    const KernelTrial trial = tryKernel(session, kernel, config);
    return trial.outcome ? trial.outcome : trial.beforeEmulatorCrash;
  }

  void reportUnusable(const generator::Function &function, const Cell &cell, const CellResult &result) {
    if (result.outcome)
      state.error(fmt::format("{} ends with {} in the reference of {}; unless the limits are too tight, "
                              "that is a bug in the generator",
                              function.id, toString(result.outcome->ending), describe(cell.config)));
    else
      state.note(fmt::format("{} does not build with {}: {}", function.id, describe(cell.config),
                             firstLine(result.reason)));
  }

  void noteVectorised(Functions some, const generator::BatchSource &batch, const Kernel &kernel,
                      const BuildConfig &config, BatchResult &batchResult) {
    const std::vector<size_t> lines = vectorisedLines(
        buildKernel(session, kernel, config, false).steps[0].err.read(), kernel.sources[0].path.string());
    for (size_t i = 0; i < some.size(); ++i)
      if (const auto line = std::ranges::lower_bound(lines, batch.firstLines[i]);
          line != lines.end() && *line <= batch.lastLines[i])
        batchResult.vectorised.push_back(some[i].id);
  }

  /// After a crash or a hang, the program starts again at the next function.
  void compareEach(Functions some, Attempted tried, const BuildConfig &config, BatchResult &batchResult) {
    auto expected = linesById(*tried.reference.outcome);
    std::shared_ptr<const Outcome> outcome = tried.result.outcome;
    auto actual = linesById(*outcome);
    for (size_t i = 0; i < some.size() && outcome; ++i) {
      const std::string &id = some[i].id;
      if (expected[id].empty()) // a runner that swallows the output, say
        continue;
      const bool isLast = !actual[id].ends_with('\n') || i + 1 == some.size();
      const Ending ending = isLast ? outcome->ending : Ending();
      const CellResult whole =
          ending.succeeded() ? CellResult{Status::Match} : tryCell(session, tried.kernel, config);
      if (whole.status != Status::Match)
        state.note(
            fmt::format("functions were left out of {}: {}", describe(tried.cell->config), whole.reason));
      else
        batchResult.compared.push_back(id);
      if (whole.status == Status::Match && (actual[id] != expected[id] || !ending.succeeded())) {
        const Outcome right{{}, session.executor.keep(expected[id])};
        const Outcome wrong{ending, session.executor.keep(actual[id])};
        tried.reference.outcome = std::make_shared<Outcome>(right);
        tried.result = {.status = Status::Diverged,
                        .outcome = std::make_shared<Outcome>(wrong),
                        .difference = std::make_shared<Difference>(
                            compareOutcomes(right, wrong, {}).value_or(Difference()))};
        keep(some.subspan(i, 1), some, tried, firstWrongRound(expected[id], actual[id]));
      }
      if (isLast && i + 1 < some.size()) {
        tried.kernel.options.arguments = {some[i + 1].id};
        outcome = runAsFarAsItGoes(tried.kernel, config);
        actual = linesById(outcome ? *outcome : Outcome());
      }
    }
  }

  void keep(Functions guilty, Functions company, Attempted tried, uint64_t round) {
    HuntHit hit{.program = guilty[0].id, .round = round};
    for (const generator::Function &function : company)
      hit.batch.push_back(function.id);
    tried.kernel = kernelFromText("", language, generator::wholeProgram(guilty));
    state.addHit(session, hit, tried);
  }

  HuntSession &session;
  HuntState &state;
  const std::vector<generator::Function> functions;
  const Language language;
};

} // namespace

std::unique_ptr<Batch> generatedBatch(const HuntSettings &settings, HuntSession &session, HuntState &state,
                                      const Strings &ids) {
  return std::make_unique<GeneratedBatch>(settings, session, state, ids);
}

} // namespace wrongcode
