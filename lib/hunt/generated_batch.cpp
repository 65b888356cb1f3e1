#include "hunt/batch.h"
#include "hunt/fortran/programs.h"
#include "hunt/generator/generate.h"
#include "hunt/generator/programs.h"
#include "toolchain/compiler_family.h"
#include "toolchain/remarks.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

using Functions = std::span<const generator::Function>;
using Lines = std::map<std::string, std::string>;

/// The driver's lines by their ids. One that a crash has cut short lacks its newline.
Lines linesById(const Outcome &outcome) {
  const std::string text = outcome.out.read();
  Lines lines;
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

struct Comparison {
  Strings compared;
  Strings wrong;
};

class GeneratedBatch : public Batch {
public:
  GeneratedBatch(const HuntSettings &settings, HuntSession &session, HuntState &state, const Strings &ids)
      : session(session), state(state), functions(generator::generateAll(settings.seed, ids)),
        language(functions[0].language) {}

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
    const generator::BatchSource batch = generator::batchOf(some, layoutFor(cell));
    Attempted tried{kernelFromTexts("batch", language, batch.texts), &cell, {}, {}};
    const BuildConfig config = withDriver(withRemarks(cell.config));
    tried.reference = tryCell(session, tried.kernel, withDriver(session.referenceOf(cell)));
    const bool referenceRuns =
        tried.reference.outcome && (isFortran() || tried.reference.outcome->ending.succeeded());
    tried.result = referenceRuns ? tryCell(session, tried.kernel, config) : tried.reference;
    if (referenceRuns && tried.result.status == Status::Skipped)
      tried.result.outcome = runAsFarAsItGoes(tried.kernel, config);
    if (referenceRuns && tried.result.outcome) {
      noteVectorised(some, batch, tried.kernel, config, batchResult);
      append(batchResult.compared, isFortran() ? compareWithGenerator(some, tried, config)
                                               : compareWithReference(some, tried, config));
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
      const bool onlyReferenceCrashes =
          !referenceRuns && tryCell(session, tried.kernel, config).status != Status::CompilerCrash;
      keep(some, {}, onlyReferenceCrashes ? referenceAsCell(tried) : tried, 0);
    } else if (referenceRuns) {
      tried.kernel = kernelFromTexts("", language, generator::wholeProgram(some, layoutFor(cell)));
      state.addUnbuildable(some[0].id, tried);
    } else if (tried.reference.outcome &&
               !checkReference(some, secondOpinionOn(tried), tried, {}).wrong.empty()) {
      batchResult.compared.push_back(some[0].id);
    } else {
      reportUnusable(some[0], cell, tried.result);
    }
    return !crashes;
  }

  [[nodiscard]] bool isFortran() const { return language == Language::Fortran; }

  [[nodiscard]] BuildConfig withDriver(const BuildConfig &config) const {
    return isFortran() ? config : withRuntimeSource(config, generator::DriverName);
  }

  BuildConfig withRemarks(const BuildConfig &config) {
    const auto isAccepted = [&](const Args &flag) { // flang takes only some of Clang's
      return !isFortran() || session.builder.rejection(*config.toolchain, language, flag).empty();
    };
    return withFlags(config,
                     filterFlags(compilerFamily(config.toolchain->family).vectorRemarkFlags, isAccepted));
  }

  /// For a hit of the reference itself.
  [[nodiscard]] Attempted referenceAsCell(const Attempted &tried) const {
    const Cell *unoptimised = session.unoptimisedCellOf(*tried.cell);
    return {tried.kernel, unoptimised != nullptr ? unoptimised : tried.cell, tried.reference,
            tried.reference};
  }

  /// A function that is wrong unoptimised is one hit, whatever the cell makes of it.
  Strings compareWithGenerator(Functions some, const Attempted &tried, const BuildConfig &config) {
    Lines expected;
    for (const generator::Function &function : some)
      expected[function.id] = generator::fortran::lineInBatch(function);
    return compareEach(some, expected, tried, config, checkReference(some, expected, tried, {}).wrong)
        .compared;
  }

  Strings compareWithReference(Functions some, const Attempted &tried, const BuildConfig &config) {
    const Lines second = secondOpinionOn(tried); // first, so that a hit and its batch are recorded together
    const Comparison optimised = compareEach(some, linesById(*tried.reference.outcome), tried, config, {});
    checkReference(some, second, tried, optimised.wrong);
    return optimised.compared;
  }

  Comparison checkReference(Functions some, const Lines &expected, const Attempted &tried,
                            const Strings &known) {
    return compareEach(some, expected, referenceAsCell(tried), withDriver(session.referenceOf(*tried.cell)),
                       known);
  }

  /// What the other compiler family makes of them unoptimised. Empty unless it builds and runs them.
  Lines secondOpinionOn(const Attempted &tried) {
    const Cell *unoptimised = session.unoptimisedCellOf(*tried.cell);
    if (unoptimised == nullptr)
      return {};
    const BuildConfig &second = session.referenceOf(*unoptimised);
    const auto outcome = tryKernel(session, tried.kernel, withDriver(second)).outcome;
    if (outcome && outcome->ending.succeeded())
      return linesById(*outcome);
    state.note(
        fmt::format("{} gave no second opinion on some {} functions, so a fault at -O0 may be missed there",
                    second.toolchain->id(), infoOf(language).name));
    return {};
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

  /// After a crash or a hang, the program starts again at the next function. Those that are `known` are hits already.
  Comparison compareEach(Functions some, Lines expected, Attempted tried, const BuildConfig &config,
                         const Strings &known) {
    Comparison comparison;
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
        comparison.compared.push_back(id);
      if (whole.status == Status::Match && !contains(known, id) &&
          (actual[id] != expected[id] || !ending.succeeded())) {
        comparison.wrong.push_back(id);
        const Outcome right{{}, session.executor.keep(expected[id])};
        const Outcome wrong{ending, session.executor.keep(actual[id])};
        tried.reference = {.status = Status::Match, .outcome = std::make_shared<Outcome>(right)};
        tried.result = {.status = Status::Diverged,
                        .outcome = std::make_shared<Outcome>(wrong),
                        .difference = std::make_shared<Difference>(
                            compareOutcomes(right, wrong, {}).value_or(Difference()))};
        keep(some.subspan(i, 1), some, tried, isFortran() ? 0 : firstWrongRound(expected[id], actual[id]));
      }
      if (isLast && i + 1 < some.size()) {
        tried.kernel.options.arguments = {some[i + 1].id};
        outcome = runAsFarAsItGoes(tried.kernel, config);
        actual = linesById(outcome ? *outcome : Outcome());
      }
    }
    return comparison;
  }

  void keep(Functions guilty, Functions company, Attempted tried, uint64_t round) {
    HuntHit hit{.program = guilty[0].id, .round = round};
    for (const generator::Function &function : company)
      hit.batch.push_back(function.id);
    tried.kernel = kernelFromTexts(
        "", language, guilty.size() == 1 ? generator::programOf(guilty[0]) : generator::wholeProgram(guilty));
    state.addHit(session, hit, tried);
  }

  HuntSession &session;
  HuntState &state;
  const std::vector<generator::Function> functions;
  const Language language;
};

} // namespace

generator::Layout layoutFor(const Cell &cell) {
  return asksForLto(cell.config.flags) ? generator::Layout::Apart : generator::Layout::OneSource;
}

std::unique_ptr<Batch> generatedBatch(const HuntSettings &settings, HuntSession &session, HuntState &state,
                                      const Strings &ids) {
  return std::make_unique<GeneratedBatch>(settings, session, state, ids);
}

} // namespace wrongcode
