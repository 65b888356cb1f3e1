#include "triage/ties/ties.h"

#include "localize/files.h"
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
         (evidence.kind == FaultKind::InlineAsmConstraints ||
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
    constexpr size_t mostRepaired = 16;
    std::vector<Evidence *> tried;
    for (Evidence &one : checks) {
      if (!isFault(one) && !(one.result == Evidence::OpenQuestion && one.location))
        continue;
      one.isTied = isNear(one);
      const auto isSame = [&](const Evidence *other) {
        return other->kind == one.kind && isAtSameLine(*other, one);
      };
      if ((isFault(one) || isSuspicion(one)) && deservesRepair(one) && std::ranges::none_of(tried, isSame))
        tried.push_back(&one);
    }
    std::ranges::stable_partition(tried, &Evidence::isTied);
    tried.resize(canBeMixed(divergence) ? std::min(tried.size(), mostRepaired) : 0);
    const auto repairs = repairsOf(tried, guilty, outlines);
    for (size_t i = 0; i < tried.size(); ++i)
      if (repairs[i])
        repairable.emplace_back(tried[i], *repairs[i]);
    return repairable.empty() ? std::vector<Evidence>() : tryRepairs(checks);
  }

private:
  bool isNear(const Evidence &one) {
    using enum FaultKind;
    if (one.kind == InfiniteLoop && divergence.expected->ending.kind == Ending::Kind::TimeLimit)
      return true;
    if (guilty.sources.empty()) // no one file has to be optimised for these
      return !program.kernel.project || one.result != Evidence::Witness ||
             contains(std::array{DataRace, Odr, InitializationOrder, UnsequencedModification}, one.kind);
    return reachesGuiltyCode(one, guilty, outlines) || (one.kind == DataRace && !isSteady());
  }

  /// Otherwise the guilty code was found by chance.
  bool isSteady() {
    constexpr size_t runs = 3;
    Divergence alone = divergence;
    alone.kernel = outlines.mixed(divergence.kernel, guilty.alone, unoptimisedConfigOf(divergence));
    Oracle ofAlone(program.session, alone, Patience::Full);
    return ofAlone.repeats(alone.cell, Answer::Bad, runs) &&
           ofAlone.repeats(alone.reference, Answer::Good, runs);
  }

  [[nodiscard]] bool deservesRepair(const Evidence &one) const {
    if (one.kind == FaultKind::MisalignedAccess && crashes(*divergence.result.outcome))
      return false; // an aligned move traps, whichever of the accesses it was made for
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
    const BuildConfig plain = withFlags(unoptimisedConfigOf(divergence), flags);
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
    return compareOutcomes(*reference.outcome, *cell.outcome, divergence.kernel.options) ? Answer::Bad
                                                                                         : Answer::Good;
  }

  [[nodiscard]] std::string inWords(const Subset &chosen) const {
    Strings changes;
    for (const auto &[fault, repair] : pick(repairable, chosen))
      addOnce(changes, repair.flags.empty()
                           ? fmt::format("a repair of {}:{}", fault->location->file, fault->location->line)
                           : shellJoin(repair.flags));
    return abbreviate(join(changes, " and "), 300);
  }

  std::vector<Evidence> tryRepairs(std::vector<Evidence> &checks) {
    const Subset all = wholeList(repairable.size());
    const Answer repaired = test(all, false);
    if (repaired == Answer::CannotTell)
      return {};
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
      return {
          {CheckId::Repair, Evidence::Observed, fmt::format("the builds agree with {}", inWords(needed))}};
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
};

} // namespace

std::vector<Evidence> testTies(std::vector<Evidence> &checks, const CheckContext &program,
                               const Divergence &divergence, const GuiltyCode &guilty, Outlines &outlines) {
  return TieTester(program, divergence, guilty, outlines).go(checks);
}

bool canBeMixed(const Divergence &divergence) {
  const bool referenceHangs =
      divergence.expected && divergence.expected->ending.kind == Ending::Kind::TimeLimit;
  return isCOrCxx(divergence.kernel.language()) && !divergence.isIntermittent() &&
         !divergence.referenceVaries() && !referenceHangs;
}

} // namespace wrongcode
