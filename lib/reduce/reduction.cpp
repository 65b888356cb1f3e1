#include "reduce/reduction.h"

#include "reduce/passes.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/output_guard.h"
#include "support/shell.h"

namespace wrongcode {
namespace {

using Clock = Keeper::Clock;

class Reducer {
public:
  Reducer(Workbench &bench, const Divergence &original, const Bisection &found, const ReduceOptions &options,
          Reduction &result)
      : found(found), options(options), result(result), panel(bench), promises(panel, original, found),
        keeper(promises, firstDraft(bench, original), bench.executor.settings().jobs,
               {[this] { report(); }, [this](const Draft &draft) { save(draft); }, [this] { best.reset(); }}),
        shop{panel, original, promises, keeper}, passes(shop) {}

  void go() {
    result.tokensBefore = keeper.current().tokens();
    // Standing alone and checking itself are what was asked for, so they are done even when the time is up.
    if (options.startFrom.empty()) {
      save(keeper.current(), true);
      if (!isIr()) {
        keeper.postponeChecks();
        persist("Putting the headers in", [&] { makeStandalone(shop); });
      }
    } else {
      resume();
    }
    result.tokensBefore = std::max(result.tokensBefore, keeper.current().tokens());
    const bool mustCheckItself = options.selfChecking && !shop.original.isCrash() && !isIr();
    shrinkUntil(mustCheckItself && options.deadline
                    ? Clock::now() + (*options.deadline - Clock::now()) * 3 / 4
                    : options.deadline,
                true);
    if (mustCheckItself && !keeper.current().selfChecking) {
      persist("Making it check itself", [&] {
        const auto fault = promises.faultOf(keeper.current());
        if (const auto printed = fault ? fault->result.difference : nullptr;
            printed && printed->output != "ending" && !printed->first.empty())
          result.checkedValue = printed->first[0];
        makeSelfChecking(shop);
        if (!keeper.verify(Rigour::Thorough))
          throw WentBack();
      });
      if (keeper.current().epilogue.empty())
        shrinkUntil(options.deadline, false);
    }
    result.controls = promises.controlsPassed(best.value());
    addNotes(best.value(), mustCheckItself);
  }

private:
  [[nodiscard]] bool isIr() const { return shop.original.kernel.language() == Language::Ir; }

  void resume() {
    begin("Checking the earlier result");
    const Draft first = keeper.current();
    Draft draft;
    for (const fs::path &file : options.startFrom)
      draft.sources.push_back(draftSource(
          draft.sources.size(), languageOf(file).value_or(first.sources[0].language), readSource(file)));
    draft.needsInputs = first.needsInputs;
    for (const Words &searchFlags : {Words(), first.searchFlags})
      for (const bool selfChecking : {true, false}) {
        draft.searchFlags = searchFlags;
        draft.selfChecking = selfChecking && !shop.original.isCrash();
        if (!promises.faultOf(draft))
          continue;
        promises.tolerateWarningsOf(draft);
        if (const auto broken = promises.firstBroken(draft, Rigour::Thorough))
          throw Error("{} cannot stand for the kernel: it is no longer true that {}",
                      displayPath(options.startFrom[0]), promises.claim(*broken));
        keeper.startAgainFrom(draft);
        return save(draft);
      }
    throw Error("{} does not go wrong as the kernel does", displayPath(options.startFrom[0]));
  }

  /// Each time that a step is taken back, one more draft is ruled out.
  void persist(std::string_view next, const std::function<void()> &step) {
    begin(next);
    for (;;)
      try {
        return step();
      } catch (const WentBack &) {
        continue;
      }
  }

  void shrinkUntil(std::optional<Clock::time_point> deadline, bool fromTheStart) {
    keeper.stopAt(deadline);
    try {
      if (fromTheStart && !isIr())
        sweep();
      do
        isIr() ? refineModules() : refine();
      while (!keeper.verify(Rigour::Thorough));
      result.finished = true;
    } catch (const OutOfTime &) {
      result.finished = false;
    }
    keeper.stopAt(std::nullopt);
    begin("Checking the result");
    keeper.verify(Rigour::Thorough);
  }

  void sweep() {
    begin("Dropping what the run does not need");
    const Words first = {"conditionals", "unreferenced", "macros", "unreferenced"};
    const Words then = {"roots",      "ranges",   "unreferenced", "library",
                        "directives", "includes", "unreached",    "unreferenced"};
    keeper.postponeChecks();
    for (const std::string &pass : passes.runUnchecked(first) ? then : first + then)
      passes.run(pass);
    if (!keeper.verify(Rigour::Usual))
      for (const std::string &pass : first + then)
        passes.run(pass);
    promises.tolerateWarningsOf(keeper.current());
    if (found.place && !shop.original.isCrash())
      persist("Cutting the function out", [&] { cutOut(shop, found.place->compiled); });
  }

  /// A finer tier gets its turn once the coarser ones have stopped paying.
  void refine() {
    const std::array<Words, 4> tiers = {
        {{"unreferenced", "directives",
          "harmless-namespaces+templates+typedefs+variables+functions+parameters+branches"},
         {"declarations+statements+branches+parameters+variables+functions+data"},
         {"expressions+numbers", "unreached", "ranges", "library", "macros", "conditionals"},
         {"lexemes"}}};
    size_t sizeAtLastRetry = keeper.current().tokens();
    for (size_t tier = 0; tier < tiers.size();) {
      const size_t before = keeper.current().tokens();
      if (tier == 2)
        ++round;
      persist(fmt::format("Reducing, round {}", round), [&] { shedSurroundings(shop); });
      bool changed = false;
      for (const std::string &pass : tiers.at(tier))
        changed |= passes.run(pass);
      const size_t size = keeper.current().tokens();
      tier = changed && (size != before || tier > 0) ? 0 : tier + 1;
      // What failed may work once its surroundings are gone.
      if (tier == tiers.size() && size * 10 < sizeAtLastRetry * 8 && passes.forgetFailures())
        std::tie(tier, sizeAtLastRetry) = std::pair(0, size);
    }
  }

  void refineModules() {
    for (size_t before = SIZE_MAX; keeper.current().tokens() < before; ++round) {
      before = keeper.current().tokens();
      persist(fmt::format("Reducing with llvm-reduce, round {}", round), [&] {
        shedSurroundings(shop);
        reduceModules(shop);
        if (!keeper.verify(Rigour::Usual))
          throw WentBack();
      });
    }
  }

  /// A draft that stands alone is better than a smaller one that does not.
  void save(const Draft &draft, bool isOriginal = false) {
    const auto rank = [](const Draft &one) {
      return std::tuple(!one.selfChecking, !one.searchFlags.empty(), one.sources.size(), one.tokens());
    };
    if (best && rank(*best) < rank(draft))
      return;
    const Draft tidy = isOriginal ? draft : presentable(draft);
    const auto fault = isOriginal ? std::nullopt : promises.faultOf(tidy);
    const Draft &written = fault ? tidy : draft;
    std::vector<fs::path> files;
    const Divergence variant = variantOf(shop.original, written);
    for (const Source &source : variant.kernel.sources) {
      files.push_back(reducedFile(options.output, files.size(), source.language));
      replaceFile(files.back(), source.text.value());
    }
    for (const fs::path &file : result.files)
      if (!contains(files, file))
        fs::remove(file);
    result.divergence = withFiles(fault ? *fault : divergenceOf(draft, isOriginal), files);
    result.files = files;
    if (options.saved)
      options.saved(files);
    result.selfChecking = draft.selfChecking;
    result.tokensAfter = written.tokens();
    best = written;
  }

  Divergence divergenceOf(const Draft &draft, bool isOriginal) {
    if (auto fault = isOriginal ? std::nullopt : promises.faultOf(draft))
      return *fault;
    Divergence variant = variantOf(shop.original, draft);
    variant.result = shop.original.result;
    variant.expected = shop.original.expected;
    return variant;
  }

  [[nodiscard]] Draft presentable(Draft draft) const {
    constexpr size_t largestFormatted = 200'000;
    draft.sources[0].text = draft.text(0) + std::exchange(draft.epilogue, "");
    for (size_t i = 0; i < draft.sources.size(); ++i)
      if (draft.text(i).size() <= largestFormatted)
        draft = draft.with(i, shop.ask(draft, i, {"--job=format"}).value_or(draft.text(i)));
    return draft;
  }

  void addNotes(const Draft &draft, bool mustCheckItself) {
    if (isIr() && !shop.original.isCrash())
      result.notes.emplace_back(
          "No check sees all undefined behaviour in IR: read the result, or give it to Alive2.");
    if (draft.sources.size() > 1 && !isIr())
      result.notes.emplace_back(
          "The fault goes, or the program does not build, when these sources become one.");
    if (!draft.searchFlags.empty())
      result.notes.push_back("It does not build alone, and still needs " + shellJoin(draft.searchFlags));
    if (mustCheckItself && !draft.selfChecking)
      result.notes.emplace_back("No way was found to make it check itself and keep the fault.");
    if (passes.fellBackOnLines())
      result.notes.emplace_back(
          "wrongcode-clang is missing or cannot read this program, so only whole lines could go.");
  }

  void begin(std::string_view next) {
    activity = next;
    report();
  }

  void report() {
    const std::scoped_lock lock(reporting);
    result.trials = keeper.trials();
    if (options.progress)
      options.progress(activity,
                       fmt::format("{}, {}, {:.0f} s", counted(keeper.current().tokens(), "token"),
                                   counted(result.trials, "trial"), Seconds(Clock::now() - start).count()));
  }

  const Bisection &found;
  const ReduceOptions &options;
  Reduction &result;
  Clock::time_point start = Clock::now();
  std::string activity;
  size_t round = 1;
  std::mutex reporting;
  std::optional<Draft> best;
  Panel panel;
  Promises promises;
  Keeper keeper;
  Workshop shop;
  PassRunner passes;
};

} // namespace

Reduction reduce(Workbench &bench, const Divergence &divergence, const ReduceOptions &options) {
  const auto start = Clock::now();
  const Bisection found =
      bisect(bench, divergence,
             {.onlyPassAndCures = true, .progress = [&](std::string_view activity, size_t builds) {
                if (options.progress)
                  options.progress(activity, counted(builds, "build"));
              }});
  if (found.repeats == false)
    throw Error("{}, so a reduction would end by chance", whyItDoesNotRepeat(divergence));
  Reduction result;
  result.judgement = found.judgement;
  result.divergence = *found.searched;
  try {
    if (!found.complete)
      throw Interrupted();
    Reducer(bench, *found.searched, found, options, result).go();
  } catch (const Interrupted &) {
    result.complete = result.finished = false;
  }
  result.took = Clock::now() - start;
  return result;
}

} // namespace wrongcode
