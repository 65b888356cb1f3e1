#include "triage/replay/search.h"

#include "localize/call_graph.h"
#include "support/log.h"
#include "triage/checks/checks.h"
#include "triage/replay/fortran/search.h"
#include "triage/replay/program.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// What follows each separator.
std::vector<std::string_view> outputsOfCalls(std::string_view printed) {
  std::vector<std::string_view> outputs;
  for (size_t at = printed.find(ReplaySeparator); at != std::string_view::npos;) {
    const size_t start = at + ReplaySeparator.size();
    at = printed.find(ReplaySeparator, start);
    outputs.push_back(printed.substr(start, at - start));
  }
  return outputs;
}

class ReplaySearch {
public:
  ReplaySearch(const CheckContext &program, const Divergence &divergence, const GuiltyCode &guilty,
               Outlines &outlines, const std::function<bool(const Replay &)> &accepts)
      : program(program), divergence(divergence), guilty(guilty), outlines(outlines), accepts(accepts),
        writer(program, divergence, guilty.sources) {}

  /// A caller makes the calls that cannot be written by themselves, or are too many.
  ReplayOutcome go() {
    constexpr int mostLevels = 3;
    Strings symbols;
    const Definitions outermost =
        outermostOf(guilty.withSmallCallees()); // the others are right by themselves
    for (const size_t source : guilty.sources)
      for (const Definition &instance : definitionsIn(source))
        if (std::ranges::any_of(outermost, [&](const Definition *one) {
              return one->start.offset == instance.start.offset && one->name == instance.name;
            }))
          append(symbols, instance.symbols);
    for (int level = 0; level < mostLevels && !symbols.empty() && !isOver(); ++level) {
      const auto calls = recordCalls(program, std::exchange(symbols, {}));
      if (!calls)
        break;
      reach(ReplayOutcome::NoCall);
      std::vector<std::vector<RecordedCall>> byFunction;
      for (const RecordedCall &call : *calls) {
        const auto same = std::ranges::find_if(byFunction, [&](const auto &group) {
          return group[0].function.name == call.function.name &&
                 group[0].function.source == call.function.source;
        });
        (same != byFunction.end() ? *same : byFunction.emplace_back()).push_back(call);
        if (!call.caller.empty())
          addOnce(symbols, call.caller);
      }
      for (const std::vector<RecordedCall> &group : byFunction)
        tryFunction(group);
    }
    return outcome;
  }

private:
  std::span<const Definition> definitionsIn(size_t source) {
    const SourceOutline *outline = outlines.of(source);
    return outline != nullptr ? std::span(outline->definitions) : std::span<const Definition>();
  }

  void reach(ReplayOutcome further) { outcome = std::max(outcome, further); }

  [[nodiscard]] bool isOver() const {
    constexpr size_t mostPrograms = 40;
    constexpr size_t mostRefused = 4;
    return outcome == ReplayOutcome::Found || programs >= mostPrograms || refused >= mostRefused;
  }

  void tryFunction(std::span<const RecordedCall> calls) {
    const bool usesOthers = sourcesUsedBy(calls).size() > 1;
    std::array<bool, 2> wereRight = {false, !usesOthers};
    for (const bool usesTypes : {true, false})
      for (const bool keepsOtherSources : {false, true})
        if (bool &done = wereRight.at(keepsOtherSources ? 1 : 0); !done)
          done = areAllRight(calls, {usesTypes, keepsOtherSources});
  }

  bool areAllRight(std::span<const RecordedCall> calls, ReplayStyle style) {
    constexpr size_t largestBatch = 4 * MiB;
    constexpr size_t mostOffered = 2;
    bool allRight = true;
    for (size_t offered = 0, failures = 0;
         !calls.empty() && !isOver() && offered < mostOffered && failures < 2;) {
      size_t count = 0;
      for (size_t bytes = 0; count < calls.size() && bytes < largestBatch; ++count)
        bytes += calls[count].json.size();
      const std::vector<ReplayedCall> results =
          count == 1 ? std::vector{ReplayedCall::Wrong} : runBatch(calls.first(count), style);
      if (results.empty())
        return false;
      for (size_t i = 0; i < results.size() && offered < mostOffered && !isOver(); ++i) {
        offered += results[i] == ReplayedCall::Wrong ? 1 : 0;
        allRight &= results[i] == ReplayedCall::Right ||
                    (results[i] == ReplayedCall::Wrong && isRightAlone(calls[i], style));
      }
      failures += results.size() < count ? 1 : 0;
      calls = calls.subspan(results.size());
    }
    return allRight;
  }

  /// Both builds of a replay. Nothing unless both run.
  std::optional<ReplayProgram> run(std::span<const RecordedCall> calls, ReplayStyle style) {
    ++programs;
    reach(ReplayOutcome::NotWritten);
    auto replay = writer.write(calls, style);
    if (!replay)
      return std::nullopt;
    Divergence &both = replay->divergence;
    std::array<KernelTrial, 2> trials;
    program.session.executor.forEach(2, [&](size_t i) {
      trials.at(i) = tryKernel(program.session, both.kernel, i == 0 ? both.reference : both.cell);
    });
    logDetail(fmt::format("replay: {} of {}: {}", counted(calls.size(), "call"), calls[0].function.name,
                          trials[0].outcome ? toString(trials[0].outcome->ending) : troubleOf(trials[0])));
    both.expected = trials[0].outcome;
    both.result.outcome = trials[1].outcome;
    if (!both.expected || !both.result.outcome)
      return std::nullopt;
    reach(ReplayOutcome::Unfaithful);
    return replay;
  }

  std::vector<ReplayedCall> runBatch(std::span<const RecordedCall> calls, ReplayStyle style) {
    const auto replay = run(calls, style);
    auto results = replay ? compareCalls(replay->expected, transcriptOf(*replay->divergence.expected),
                                         transcriptOf(*replay->divergence.result.outcome))
                          : std::vector<ReplayedCall>();
    if (contains(results, ReplayedCall::Right))
      reach(ReplayOutcome::Right);
    return results;
  }

  std::pair<ReplayedCall, std::optional<ReplayProgram>> runAlone(const RecordedCall &call,
                                                                 ReplayStyle style) {
    auto replay = run({&call, 1}, style);
    if (!replay)
      return {ReplayedCall::Unfaithful, std::nullopt};
    const std::string separator(ReplaySeparator);
    const ReplayedCall result =
        compareCalls(replay->expected, separator + transcriptOf(*replay->divergence.expected),
                     separator + transcriptOf(*replay->divergence.result.outcome))[0];
    return {result, std::move(replay)};
  }

  bool isRightAlone(const RecordedCall &call, ReplayStyle style) {
    auto [result, replay] = runAlone(call, {style.usesTypes, style.keepsOtherSources, true});
    if (result != ReplayedCall::Wrong)
      std::tie(result, replay) = runAlone(call, style);
    if (result == ReplayedCall::Unfaithful)
      return false;
    reach(ReplayOutcome::Right);
    if (result == ReplayedCall::Right)
      return true;
    const Divergence written = writer.inFiles(replay->divergence);
    const auto found = Oracle(program.session, written, Patience::Full).findAnyDivergence();
    if (!found) // within the tolerance
      return true;
    const bool isAccepted = accepts({*found, nameOf(call.function), call.number});
    refused += isAccepted ? 0 : 1;
    reach(isAccepted ? ReplayOutcome::Found : ReplayOutcome::Refused);
    return false;
  }

  std::string nameOf(const RecordedCall::Symbol &function) {
    for (const Definition &definition :
         definitionsIn(sourceRecordedAs(divergence.kernel, function.source, guilty.sources).value()))
      if (contains(definition.symbols, function.name))
        return definition.fullName();
    return function.name;
  }

  const CheckContext &program;
  const Divergence &divergence;
  const GuiltyCode &guilty;
  Outlines &outlines;
  const std::function<bool(const Replay &)> &accepts;
  ReplayWriter writer;
  ReplayOutcome outcome = ReplayOutcome::NotBuilt;
  size_t programs = 0;
  size_t refused = 0;
};

} // namespace

std::string transcriptOf(const Outcome &outcome) {
  return (outcome.ending.hitLimit() ? outcome.unfinishedOut : outcome.out).read() +
         (outcome.ending.succeeded() ? "" : "\n" + toString(outcome.ending));
}

std::vector<ReplayedCall> compareCalls(const Strings &expected, std::string_view ofReference,
                                       std::string_view ofCell) {
  const std::vector<std::string_view> reference = outputsOfCalls(ofReference);
  const std::vector<std::string_view> cell = outputsOfCalls(ofCell);
  std::vector<ReplayedCall> results;
  // The function may print by itself, and the reference may be the build that is wrong.
  for (size_t i = 0; i < std::min({expected.size(), reference.size(), cell.size()}); ++i)
    if (!reference[i].ends_with(expected[i]) && !cell[i].ends_with(expected[i]))
      results.push_back(ReplayedCall::Unfaithful);
    else
      results.push_back(reference[i] == cell[i] ? ReplayedCall::Right : ReplayedCall::Wrong);
  return results;
}

ReplayOutcome searchReplays(const CheckContext &program, const Divergence &divergence,
                            const GuiltyCode &guilty, Outlines &outlines,
                            const std::function<bool(const Replay &)> &accepts) {
  if (guilty.isFortran(divergence.kernel))
    return searchFortranReplays(program, divergence, guilty, accepts);
  return ReplaySearch(program, divergence, guilty, outlines, accepts).go();
}

} // namespace wrongcode
