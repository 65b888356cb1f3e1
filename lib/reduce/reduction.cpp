#include "reduce/reduction.h"

#include "reduce/fortran/layout.h"
#include "reduce/fortran/stages.h"
#include "reduce/passes.h"
#include "support/error.h"
#include "support/interrupt.h"
#include "support/output_guard.h"
#include "support/shell.h"
#include "toolchain/fortran/program_units.h"

namespace wrongcode {
namespace {

class Reducer {
public:
  Reducer(Session &session, const Divergence &original, const Bisection &found, const ReduceOptions &options,
          Reduction &result)
      : options(options), result(result), checkers(session), interestingness(checkers, original, found),
        history(interestingness, firstCandidate(session, original), session.executor.settings().jobs,
                {[this] { report(); }, [this](const Candidate &candidate) { save(candidate); },
                 [this] { best.reset(); }}),
        context{checkers, original, interestingness, history}, passes(context) {}

  void go() {
    result.tokensBefore = history.current().tokens();
    // Standing alone and checking itself are what was asked for, so they are done even when the time is up.
    if (options.startFrom.empty()) {
      const bool hasFortran = context.original.kernel.language() == Language::Fortran;
      if (hasFortran)
        persist("Putting it into free form", [&] { startInFreeForm(context); });
      save(history.current(), !hasFortran);
      if (!isIr()) {
        history.postponeChecks();
        persist("Putting the headers in", [&] { makeStandalone(context); });
      }
    } else {
      resume();
    }
    result.tokensBefore = std::max(result.tokensBefore, history.current().tokens());
    const bool mustCheckItself = options.selfChecking && !context.original.isCrash() && !isIr();
    shrinkUntil(mustCheckItself && options.deadline
                    ? Clock::now() + (*options.deadline - Clock::now()) * 3 / 4
                    : options.deadline,
                true);
    if (mustCheckItself && !history.current().selfChecking) {
      persist("Making it check itself", [&] {
        const auto fault = interestingness.faultOf(history.current());
        if (const auto printed = fault ? fault->result.difference : nullptr;
            printed && !printed->inEnding && !printed->first.empty())
          result.checkedValue = printed->first[0];
        makeSelfChecking(context);
        if (!history.verify(CheckLevel::Thorough))
          throw RolledBack();
      });
      if (history.current().epilogue.empty())
        shrinkUntil(options.deadline, false);
    }
    result.controls = interestingness.controlsPassed(best.value());
    addNotes(best.value(), mustCheckItself);
  }

private:
  [[nodiscard]] bool isIr() const { return context.original.kernel.language() == Language::Ir; }

  void resume() {
    begin("Checking the earlier result");
    const Candidate first = history.current();
    Candidate candidate;
    for (const fs::path &file : options.startFrom) {
      const Language language = languageOf(file).value_or(first.sources[0].language);
      const std::string text = readSource(file);
      candidate.sources.push_back(candidateSource(
          candidate.sources.size(), language,
          language == Language::Fortran ? laidOut(text, fortranFormOf(file, {}), FortranLayout::Free)
                                        : text));
    }
    candidate.needsInputs = first.needsInputs;
    for (const Args &searchFlags : {Args(), first.searchFlags})
      for (const bool selfChecking : {true, false}) {
        candidate.searchFlags = searchFlags;
        candidate.selfChecking = selfChecking && !context.original.isCrash();
        if (!interestingness.faultOf(candidate))
          continue;
        interestingness.tolerateWarningsOf(candidate);
        if (const auto broken = interestingness.firstBroken(candidate, CheckLevel::Thorough))
          throw Error("{} cannot stand for the kernel: it is no longer true that {}",
                      displayPath(options.startFrom[0]), interestingness.claim(*broken));
        history.startAgainFrom(candidate);
        return save(candidate);
      }
    throw Error("{} does not go wrong as the kernel does", displayPath(options.startFrom[0]));
  }

  /// Each time that a step is taken back, one more candidate is ruled out.
  void persist(std::string_view next, const std::function<void()> &step) {
    begin(next);
    for (;;)
      try {
        return step();
      } catch (const RolledBack &) {
        continue;
      }
  }

  void shrinkUntil(std::optional<Clock::time_point> deadline, bool fromTheStart) {
    history.stopAt(deadline);
    try {
      if (fromTheStart && !isIr())
        sweep();
      do
        isIr() ? refineModules() : refine();
      while (!history.verify(CheckLevel::Thorough));
      result.finished = true;
    } catch (const OutOfTime &) {
      result.finished = false;
    }
    history.stopAt(std::nullopt);
    begin("Checking the result");
    history.verify(CheckLevel::Thorough);
  }

  void sweep() {
    begin("Dropping what the run does not need");
    const Strings first = {"conditionals", "unreferenced", "macros", "unreferenced"};
    const Strings then = {"roots",      "ranges",   "unreferenced", "library",     "vectors",
                          "directives", "includes", "unreached",    "unreferenced"};
    history.postponeChecks();
    for (const std::string &pass : passes.runUnchecked(first) ? then : first + then)
      passes.run(pass);
    if (!history.verify(CheckLevel::Usual))
      for (const std::string &pass : first + then)
        passes.run(pass);
    interestingness.tolerateWarningsOf(history.current());
    if (!context.original.isCrash() && context.original.runsPerTrial == 1)
      persist("Cutting the function out", [&] { cutOut(context); });
  }

  /// A finer tier gets its turn once the coarser ones have stopped paying.
  void refine() {
    const std::array<Strings, 4> tiers = {
        {{"unreferenced", "directives",
          "harmless-namespaces+templates+typedefs+variables+functions+parameters+branches"},
         {"declarations+statements+branches+parameters+variables+functions+data"},
         {"expressions+numbers", "unreached", "ranges", "library", "vectors", "macros", "conditionals"},
         {"lexemes"}}};
    size_t sizeAtLastRetry = history.current().tokens();
    for (size_t tier = 0; tier < tiers.size();) {
      const size_t before = history.current().tokens();
      if (tier == 2)
        ++round;
      persist(fmt::format("Reducing, round {}", round), [&] { shedSurroundings(context); });
      bool changed = false;
      for (const std::string &pass : tiers.at(tier))
        changed |= passes.run(pass);
      const size_t size = history.current().tokens();
      tier = changed && (size != before || tier > 0) ? 0 : tier + 1;
      // What failed may work once its surroundings are gone.
      if (tier == tiers.size() && size * 10 < sizeAtLastRetry * 8 && passes.forgetFailures())
        std::tie(tier, sizeAtLastRetry) = std::pair(0, size);
    }
  }

  void refineModules() {
    for (size_t before = SIZE_MAX; history.current().tokens() < before; ++round) {
      before = history.current().tokens();
      persist(fmt::format("Reducing with llvm-reduce, round {}", round), [&] {
        shedSurroundings(context);
        reduceModules(context);
        if (!history.verify(CheckLevel::Usual))
          throw RolledBack();
      });
    }
  }

  /// A candidate that stands alone is better than a smaller one that does not.
  void save(const Candidate &candidate, bool isOriginal = false) {
    const auto rank = [](const Candidate &one) {
      return std::tuple(!one.selfChecking, !one.searchFlags.empty(), one.sources.size(), one.tokens());
    };
    if (best && rank(*best) < rank(candidate))
      return;
    const Candidate tidy = isOriginal ? candidate : presentable(candidate);
    const auto fault = isOriginal ? std::nullopt : interestingness.faultOf(tidy);
    const Candidate &written = fault ? tidy : candidate;
    std::vector<fs::path> files;
    const Divergence variant = variantOf(context.original, written);
    for (const Source &source : variant.kernel.sources) {
      files.push_back(reducedFile(options.output, files.size(), source.language));
      replaceFile(files.back(), source.text.value());
    }
    for (const fs::path &file : result.files)
      if (!contains(files, file))
        fs::remove(file);
    result.divergence = withFiles(fault ? *fault : divergenceOf(candidate, isOriginal), files);
    result.files = files;
    if (options.saved)
      options.saved(files);
    result.selfChecking = candidate.selfChecking;
    result.tokensAfter = written.tokens();
    best = written;
  }

  Divergence divergenceOf(const Candidate &candidate, bool isOriginal) {
    if (auto fault = isOriginal ? std::nullopt : interestingness.faultOf(candidate))
      return *fault;
    Divergence variant = variantOf(context.original, candidate);
    variant.result = context.original.result;
    variant.expected = context.original.expected;
    return variant;
  }

  [[nodiscard]] Candidate presentable(Candidate candidate) const {
    constexpr size_t largestFormatted = 200'000;
    candidate.sources[0].text = candidate.text(0) + std::exchange(candidate.epilogue, "");
    for (size_t i = 0; i < candidate.sources.size(); ++i)
      if (candidate.sources[i].language == Language::Fortran)
        candidate =
            candidate.with(i, laidOut(candidate.text(i), {},
                                      fortranFormOf(options.output, {}).isFixed ? FortranLayout::BothForms
                                                                                : FortranLayout::Free));
      else if (candidate.text(i).size() <= largestFormatted)
        candidate =
            candidate.with(i, context.ask(candidate, i, {"--job=format"}).value_or(candidate.text(i)));
    return candidate;
  }

  void addNotes(const Candidate &candidate, bool mustCheckItself) {
    if (isIr() && !context.original.isCrash())
      result.notes.emplace_back(
          "No check sees all undefined behaviour in IR: read the result, or give it to Alive2.");
    if (candidate.sources.size() > 1 && !isIr())
      result.notes.emplace_back(
          "The fault goes, or the program does not build, when these sources become one.");
    if (!candidate.searchFlags.empty())
      result.notes.push_back("It does not build alone, and still needs " + shellJoin(candidate.searchFlags));
    if (mustCheckItself && !candidate.selfChecking)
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
    result.trials = history.trials();
    if (options.progress)
      options.progress(activity,
                       fmt::format("{}, {}, {:.0f} s", counted(history.current().tokens(), "token"),
                                   counted(result.trials, "trial"), Seconds(Clock::now() - start).count()));
  }

  const ReduceOptions &options;
  Reduction &result;
  Clock::time_point start = Clock::now();
  std::string activity;
  size_t round = 1;
  std::mutex reporting;
  std::optional<Candidate> best;
  CheckerToolchains checkers;
  InterestingnessTest interestingness;
  ReductionHistory history;
  ReduceContext context;
  PassRunner passes;
};

} // namespace

Reduction reduce(Session &session, const Divergence &divergence, const ReduceOptions &options) {
  const auto start = Clock::now();
  const Bisection found =
      bisect(session, divergence,
             {.onlyPassAndWorkaround = true, .progress = [&](std::string_view activity, size_t builds) {
                if (options.progress)
                  options.progress(activity, counted(builds, "build"));
              }});
  if (found.repeats == false)
    throw Error("{}, so a reduction would end by chance", whyItDoesNotRepeat(divergence));
  Reduction result;
  result.triage = found.triage;
  result.divergence = *found.searched;
  try {
    if (!found.complete)
      throw Interrupted();
    Reducer(session, *found.searched, found, options, result).go();
  } catch (const Interrupted &) {
    result.complete = result.finished = false;
  }
  result.took = Clock::now() - start;
  return result;
}

} // namespace wrongcode
