#include "triage/ties/ties.h"

#include "localize/files.h"
#include "localize/source_edits.h"
#include "search/delta.h"
#include "support/shell.h"
#include "triage/checks/checks.h"
#include "triage/decide.h"
#include "triage/ties/reach.h"
#include "triage/ties/repairs.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// A check suspects it, and a repair that removes the difference proves it.
bool isSuspicion(const Evidence &evidence) {
  return evidence.result == Evidence::OpenQuestion && evidence.location &&
         (evidence.kind == FaultKind::InlineAsmConstraints || evidence.kind == FaultKind::MemberOverrun ||
          evidence.kind == FaultKind::FunctionSideEffect ||
          (evidence.check == CheckId::Valgrind && evidence.readsUnsetLocal));
}

bool crashes(const Outcome &outcome) {
  return outcome.ending.kind == Ending::Kind::Signaled ||
         std::ranges::count(outcome.tests, TestResult::Crashed, &TestResult::status) > 0;
}

class TieTester {
public:
  TieTester(const CheckContext &program, const Divergence &divergence, const GuiltyCode &guilty,
            Outlines &outlines)
      : program(program), divergence(divergence), guilty(guilty), outlines(outlines),
        oracle(program.session, divergence, Patience::Search) {}

  std::vector<Evidence> go(std::vector<Evidence> &checks) {
    constexpr size_t mostRepaired = 500;
    std::vector<Evidence *> tried;
    for (Evidence &one : checks) {
      if (!isFault(one) && (one.result != Evidence::OpenQuestion || !one.location))
        continue;
      one.isTied = isNear(one);
      const auto isSame = [&](const Evidence *other) {
        return other->kind == one.kind && isAtSameLine(*other, one);
      };
      if ((isFault(one) || isSuspicion(one)) && deservesRepair(one) && std::ranges::none_of(tried, isSame))
        tried.push_back(&one);
    }
    std::ranges::stable_partition(tried, &Evidence::isTied);
    if (!canBeMixed(divergence))
      return {};
    for (; tried.size() > mostRepaired; tried.pop_back())
      tried.back()->isTied = false;
    const auto repairs = repairsOf(tried, guilty, outlines);
    for (size_t i = 0; i < tried.size(); ++i)
      if (repairs[i].isKnown())
        repairable.emplace_back(tried[i], repairs[i]);
    std::vector<Evidence> shown = repairable.empty() ? std::vector<Evidence>() : tryRepairs(checks);
    for (size_t i = 0; i < tried.size(); ++i)
      if (tried[i]->isTied && isFault(*tried[i]) && !repairs[i].isKnown() && staysWithout(repairs[i].removal))
        shown.push_back(untie(checks, *tried[i]));
    return shown;
  }

private:
  bool isNear(const Evidence &one) {
    if (one.kind == FaultKind::InfiniteLoop && divergence.expected->ending.kind == Ending::Kind::TimeLimit)
      return true;
    if (guilty.sources.empty())
      return !program.kernel.project || one.result != Evidence::Witness ||
             hasTrait(one.kind, KindTrait::NeedsNoGuiltyFile);
    // From outside the guilty code, an unset value has to show that it reaches the result.
    if (one.check == CheckId::Memory && isFault(one) && !one.readsUnsetLocal && !guilty.functions.empty() &&
        !liesInGuiltyFunction(one, guilty, outlines) && dependsOnUnsetMemory(program) == false)
      return false;
    return reachesGuiltyCode(one, guilty, outlines) || (one.kind == FaultKind::DataRace && !isSteady());
  }

  /// Otherwise the guilty code was found by chance.
  bool isSteady() {
    constexpr size_t runs = 3;
    Divergence alone = divergence;
    alone.kernel = outlines.mixed(divergence.kernel, guilty.alone, goodSideOf(divergence));
    Oracle ofAlone(program.session, alone, Patience::Full);
    return ofAlone.repeats(alone.cell, Answer::Bad, runs) &&
           ofAlone.repeats(alone.reference, Answer::Good, runs);
  }

  [[nodiscard]] bool deservesRepair(const Evidence &one) const {
    // An aligned vector move traps, whichever of the accesses it was made for.
    constexpr size_t smallestVector = 16;
    if (one.alignment >= smallestVector && crashes(*divergence.result.outcome))
      return false;
    // Assembly can damage a caller's registers from any depth, and any function can leave what an unset local holds.
    return one.isTied || guilty.sources.empty() || one.kind == FaultKind::InlineAsmConstraints ||
           (one.readsUnsetLocal && dependsOnUnsetMemory(program) == true);
  }

  /// Good if the cell agrees with the reference once it has these changes, or once both have.
  Answer test(const Subset &chosen, bool isControl) {
    Mix edits;
    Args flags;
    for (const auto &[fault, repair] : pick(repairable, chosen)) {
      edits += isControl ? repair.control : repair.edits;
      append(flags, isControl ? Args() : repair.flags);
    }
    Mix mix = guilty.alone;
    const BuildConfig plain = withFlags(goodSideOf(divergence), flags);
    const CellResult cell =
        oracle.run(outlines.mixed(divergence.kernel, mix += edits, plain), withFlags(divergence.cell, flags));
    if (!cell.outcome || agreesAsFarAsKnown(oracle, cell))
      return cell.outcome ? Answer::Good : Answer::CannotTell;
    if (isControl)
      return Answer::Bad;
    const CellResult reference =
        oracle.run(outlines.mixed(divergence.kernel, edits, plain), withFlags(divergence.reference, flags));
    if (!reference.outcome)
      return Answer::CannotTell;
    if (compareOutcomes(*reference.outcome, *cell.outcome, divergence.kernel.options))
      return Answer::Bad;
    // It must be the repair that changed the reference's result, and not the way in which copies are built.
    Mix control;
    for (const auto &[fault, repair] : pick(repairable, chosen))
      control += repair.control;
    return agreesAsFarAsKnown(oracle,
                              oracle.run(outlines.mixed(divergence.kernel, control, goodSideOf(divergence)),
                                         divergence.reference))
               ? Answer::Good
               : Answer::CannotTell;
  }

  /// Whether the reference and the cell each give the same result without these lines.
  bool staysWithout(const Mix &removal) {
    constexpr size_t mostTried = 8;
    if (removal.insertions.empty() || ++removalsTried > mostTried)
      return false;
    // With those before it, for each of two faults may be enough.
    Mix edits = removedLines;
    edits += removal;
    const auto built = [&](Mix mix, const Mix &more) {
      return outlines.mixed(divergence.kernel, mix += more, goodSideOf(divergence));
    };
    if (oracle.test(built({}, edits), divergence.reference) != Answer::Good)
      return false;
    const auto with = oracle.run(built(guilty.alone, {}), divergence.cell).outcome;
    const auto without = oracle.run(built(guilty.alone, edits), divergence.cell).outcome;
    if (!with || !without || compareOutcomes(*with, *without, divergence.kernel.options))
      return false;
    removedLines = std::move(edits);
    return true;
  }

  static Evidence untie(std::vector<Evidence> &checks, const Evidence &removed) {
    for (Evidence &one : checks)
      one.isTied &= !(isFault(one) && isAtSameLine(one, removed));
    return {
        CheckId::Experiment, Evidence::Observed,
        fmt::format("the difference stays without {}:{}", removed.location->file, removed.location->line)};
  }

  [[nodiscard]] std::string inWords(const Subset &chosen) const {
    Strings changes;
    for (const auto &[fault, repair] : pick(repairable, chosen))
      addOnce(changes, repair.flags.empty()
                           ? fmt::format("a repair of {}:{}", fault->location->file, fault->location->line)
                           : shellJoin(repair.flags));
    return abbreviate(join(changes, " and "), 300);
  }

  [[nodiscard]] SourceEdits editsOf(const Subset &chosen) const {
    Mix edits;
    for (const auto &[fault, repair] : pick(repairable, chosen)) {
      if (!repair.flags.empty())
        return {};
      edits += repair.edits;
    }
    return sourceEditsOf(edits, outlines);
  }

  std::vector<Evidence> tryRepairs(std::vector<Evidence> &checks) {
    const Subset all = wholeList(repairable.size());
    const Answer repaired = test(all, false);
    const auto removesIt = [&](const Subset &chosen) {
      return !chosen.empty() && (chosen == all || test(chosen, false) == Answer::Good) ? Answer::Bad
                                                                                       : Answer::Good;
    };
    const Subset needed = repaired == Answer::Good ? findCause(all.size(), removesIt, 1).value() : Subset();
    const bool hasEdits =
        std::ranges::any_of(needed, [&](size_t i) { return repairable[i].second.flags.empty(); });
    const bool isLuck = hasEdits && test(needed, true) == Answer::Good;
    const bool isShown = !needed.empty() && !isLuck;
    for (Evidence &one : checks) {
      const auto wasRepaired = [&](const auto &entry) {
        return entry.first->kind == one.kind && isAtSameLine(*entry.first, one);
      };
      if (isFault(one) && (isShown || std::ranges::any_of(repairable, wasRepaired)))
        one.isTied = false;
    }
    for (const size_t i : isShown ? needed : Subset())
      std::tie(repairable[i].first->isTied, repairable[i].first->result) = std::pair(true, Evidence::Witness);
    if (isShown)
      return {{.check = CheckId::Repair,
               .message = fmt::format("the builds agree with {}", inWords(needed)),
               .edits = editsOf(needed)}};
    if (repaired == Answer::CannotTell)
      return {{CheckId::Repair, Evidence::OpenQuestion, "no build runs with " + inWords(all)}};
    return {{CheckId::Experiment, Evidence::Observed,
             isLuck ? fmt::format("the builds agree with {}, but also with a like edit that repairs nothing",
                                  inWords(needed))
                    : "the difference stays with " + inWords(all)}};
  }

  const CheckContext &program;
  const Divergence &divergence;
  const GuiltyCode &guilty;
  Outlines &outlines;
  Oracle oracle;
  std::vector<std::pair<Evidence *, Repair>> repairable;
  Mix removedLines;
  size_t removalsTried = 0;
};

} // namespace

std::vector<Evidence> testTies(std::vector<Evidence> &checks, const CheckContext &program,
                               const Divergence &divergence, const GuiltyCode &guilty, Outlines &outlines) {
  return TieTester(program, divergence, guilty, outlines).go(checks);
}

bool canBeMixed(const Divergence &divergence) {
  const bool referenceHangs =
      divergence.expected && divergence.expected->ending.kind == Ending::Kind::TimeLimit;
  return isCpuLanguage(divergence.kernel.language()) && !divergence.isIntermittent() &&
         !divergence.referenceVaries() && !referenceHangs;
}

} // namespace wrongcode
