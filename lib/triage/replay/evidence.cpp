#include "triage/replay/evidence.h"

#include "localize/call_graph.h"
#include "triage/causes.h"
#include "triage/replay/search.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

std::string whyNoReplay(ReplayOutcome outcome, const std::string &function) {
  switch (outcome) {
  case ReplayOutcome::NotBuilt:
    return "the program cannot be run with its calls recorded";
  case ReplayOutcome::NoCall:
    return fmt::format("no call of {} was recorded; one has to return, and to use at most 1 MiB", function);
  case ReplayOutcome::NotWritten:
    return fmt::format("no call of {}, or of its callers, can be written as a program of its own", function);
  case ReplayOutcome::Unfaithful:
    return fmt::format(
        "by themselves, the calls of {} do not give the results that they gave in the real run", function);
  default:
    return fmt::format(
        "by themselves, the calls of {} are right when optimised too, so suspect what surrounds them",
        function);
  }
}

/// What stands between a replay and `miscompile`.
std::string objectionTo(const TriageResult &cause) {
  if (cause.verdict != Verdict::Undetermined)
    return fmt::format("its verdict is {}{}: {}", toString(cause.verdict),
                       cause.kind ? " (" + toString(cause.kind) + ")" : "", cause.evidence.at(0).message);
  if (!cause.alsoFound.empty())
    return "it has undefined behaviour: " + cause.alsoFound[0].message;
  const auto question = std::ranges::find(cause.evidence, Evidence::OpenQuestion, &Evidence::result);
  return question != cause.evidence.end()
             ? fmt::format("{}: {}", toString(question->check), question->message)
             : "its verdict is undetermined";
}

/// Fortran pads what it prints with blanks.
std::string briefly(std::string value) {
  value.erase(std::ranges::unique(value, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
              value.end());
  return abbreviate(trim(value), 40);
}

std::string inWords(const Replay &replay) {
  const Difference &difference = *replay.divergence.result.difference;
  std::string how;
  if (difference.inEnding)
    how = " (it " + endingInWords(replay.divergence.result.outcome->ending) + ")";
  else if (!difference.first.empty())
    how = fmt::format(" ({} in place of {})", briefly(difference.first[0].actual),
                      briefly(difference.first[0].expected));
  return fmt::format("call {} of {} goes wrong by itself{}", replay.call, replay.function, how);
}

} // namespace

Evidence evidenceOfReplay(const CheckContext &program, const std::vector<Evidence> &checks,
                          const Divergence &divergence, const GuiltyCode &guilty, Outlines &outlines) {
  Evidence evidence{CheckId::Replay, Evidence::OpenQuestion, ""};
  const auto isInGuiltyCode = [&](const TriageResult &cause) {
    if (guilty.isFortran(divergence.kernel)) // a replay may have a copy of the file
      return !cause.location || std::ranges::any_of(guilty.sources, [&](size_t source) {
        return divergence.kernel.sources[source].path.filename() == cause.location->path.filename();
      });
    return std::ranges::any_of(guilty.functions, [&](const Definition *one) {
      const std::string name = one->name == "main" ? "original_main" : one->name;
      return one->isLambda || cause.function() == name || cause.function().starts_with(name + "(");
    });
  };
  // A replay may have a fault that comes from how it was written. But another must not hide one that the real run has too.
  const auto isReal = [&](const Evidence &fault) {
    return isFault(fault) && std::ranges::count(faultsAmong(checks), fault.kind, &Evidence::kind) > 0;
  };
  bool hasRealFault = false;
  const ReplayOutcome outcome =
      searchReplays(program, divergence, guilty, outlines, [&](const Replay &replay) {
        if (hasRealFault)
          return false;
        const auto causes =
            Triager(program.checkers).causesOf(replay.divergence, false, TriageDepth::OfReplay);
        hasRealFault = std::ranges::any_of(causes, [&](const TriageResult &one) {
          return std::ranges::any_of(one.evidence, isReal) || std::ranges::any_of(one.alsoFound, isReal);
        });
        const auto other = std::ranges::find_if(
            causes, [](const TriageResult &one) { return one.verdict != Verdict::Miscompile; });
        const auto guiltyCause = std::ranges::find_if(causes, isInGuiltyCode);
        if (other != causes.end() || guiltyCause == causes.end()) {
          if (evidence.message.empty())
            evidence.message =
                fmt::format("{}, but {}", inWords(replay),
                            other != causes.end() ? objectionTo(*other) : "not in the guilty code");
          return false;
        }
        const Evidence::Accusation &accusation = guiltyCause->evidence[0].accuses.value();
        evidence = {.check = CheckId::Replay,
                    .result = Evidence::Observed,
                    .message = fmt::format("{}, in a replay that passes every check; {}", inWords(replay),
                                           accusation.confirmation),
                    .location = replay.location,
                    .accuses = accusation};
        return true;
      });
  if (outcome < ReplayOutcome::Refused)
    evidence.message = whyNoReplay(outcome, guilty.functions.empty()
                                                ? "the procedures in question"
                                                : outermostOf(guilty.withSmallCallees())[0]->fullName());
  return evidence;
}

} // namespace wrongcode
