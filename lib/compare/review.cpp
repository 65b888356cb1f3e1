// Turns cells that only seem to match into skips and errors. It reads summaries alone, so that `merge` can too.
#include "compare/results.h"
#include "toolchain/devices.h"
#include "toolchain/target.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

using Indexes = std::vector<size_t>;

class KernelReview {
public:
  KernelReview(const std::vector<CellSummary> &seen, Review &review, const Indexes &cells, bool isShard,
               bool allowSkipped)
      : seen(seen), review(review), cells(cells), kernel(seen[cells[0]].kernel), isShard(isShard),
        allowSkipped(allowSkipped) {}

  void go() {
    reportBuildErrors();
    std::map<std::string, Indexes> comparedByTarget;
    for (const size_t i : cells)
      if (seen[i].status == Status::Match || seen[i].status == Status::Diverged)
        comparedByTarget[seen[i].target].push_back(i);
    for (const auto &[target, compared] : comparedByTarget)
      skipIfNothingWasTested(compared);
    skipFailingCells();
    skipCellsWithoutProof();
    skipIfOnlyInterpreted();
    Indexes matched;
    Strings notes;
    for (const size_t i : cells) {
      if (matches(i))
        matched.push_back(i);
      for (const std::string &note : seen[i].notes)
        addOnce(notes, note);
    }
    if (!matched.empty())
      append(notes, seen[matched[0]].compared);
    if (const auto failed = std::ranges::find_if(matched, [&](size_t i) { return seen[i].failed; });
        failed != matched.end())
      notes.push_back(
          fmt::format("{} in some cells, and so do their references", endingInWords(seen[*failed].ending)));
    for (const std::string &note : notes)
      review.notes.push_back(kernel + " " + note);
  }

private:
  [[nodiscard]] bool matches(size_t index) const {
    return seen[index].status == Status::Match && !review.skipped.contains(index);
  }

  void skipFailingCells() const {
    const bool canSucceed =
        std::ranges::any_of(cells, [&](size_t i) { return seen[i].ran && !seen[i].failed; });
    const bool diverges =
        std::ranges::any_of(cells, [&](size_t i) { return seen[i].status == Status::Diverged; });
    for (const size_t i : cells)
      if (matches(i) && seen[i].failed && (canSucceed || seen[i].ending.hitLimit() || !diverges)) {
        const std::string said = abbreviate(firstLine(seen[i].said), 200);
        const std::string how = fmt::format("{}, and so does its reference{}", endingInWords(seen[i].ending),
                                            said.empty() ? "" : ": " + said);
        review.skipped[i] = "it " + how;
        if (!diverges && !isShard) // or the failure is part of a finding
          addOnce(review.untested, fmt::format("{} on {} {}", kernel, seen[i].target, how));
      }
  }

  void skipCellsWithoutProof() const {
    const bool isTested =
        isShard || std::ranges::any_of(cells, [&](size_t i) {
          return seen[i].status == Status::Diverged ||
                 (matches(i) && seen[i].proof.untested.empty() && !seen[i].proof.repeatsReference);
        });
    for (const size_t i : cells) {
      const Proof &proof = seen[i].proof;
      std::string untested = proof.untested;
      if (untested.empty() && proof.repeatsReference && !isTested)
        untested = fmt::format(
            "{} has the same code with {} as in its reference; name another level, as in --flags=-O3", kernel,
            seen[i].flags);
      if (seen[i].status == Status::Diverged) // a baseline may accept its findings
        untested.clear();
      else if (!matches(i) && seen[i].status != Status::Skipped)
        continue;
      const Strings reasons = untested.empty() ? proof.partlyTested : Strings{untested};
      for (const std::string &reason : reasons)
        addOnce(review.untested, reason);
      if (matches(i) && !reasons.empty() && !(untested.empty() && allowSkipped))
        review.skipped[i] = reasons[0];
    }
  }

  void reportBuildErrors() const {
    Args builds;
    Strings fails;
    std::string reason;
    for (const size_t i : cells) {
      const bool isError = seen[i].status == Status::BuildError;
      if (isError && fails.empty())
        reason = fmt::format("{} does not build with {} {}:\n{}", kernel, seen[i].toolchain,
                             seen[i].builtFlags, seen[i].reason);
      if (isError || seen[i].ran)
        addOnce(isError ? fails : builds, seen[i].target);
    }
    if (!fails.empty() && !builds.empty() && std::ranges::find_first_of(builds, fails) == builds.end())
      reason += fmt::format("\nIf it is only meant for {}, {}", join(builds, " "),
                            howToSay("targets", join(builds, " ")));
    if (!fails.empty())
      review.errors.push_back(reason);
    else if (std::ranges::all_of(cells, [&](size_t i) { return seen[i].rejected; }))
      review.errors.push_back(
          fmt::format("no toolchain can build {}: {}", kernel, seen[cells.back()].reason));
  }

  [[nodiscard]] std::string howToSay(std::string_view key, std::string_view value) const {
    const auto language = languageOf(kernel);
    return isManifest(kernel) ? fmt::format(R"(add to the manifest: "{}": "{}")", key, value)
                              : fmt::format("add the comment: {} wrongcode: {} {}",
                                            infoOf(language.value_or(Language::C)).lineComment, key, value);
  }

  /// A GPU that passed the probe may still have launched none of this kernel's cells.
  void skipIfOnlyInterpreted() const {
    if (std::ranges::any_of(cells, [&](size_t i) {
          return !seen[i].onlyWitnesses && (matches(i) || seen[i].status == Status::Diverged);
        }))
      return;
    for (const size_t i : cells)
      if (matches(i))
        review.skipped[i] = "the interpreter shows no use of inactive lanes, but no cell ran on the GPU";
  }

  /// Runs that all fail in one way agree, but only on the kernel lacking an argument or an input.
  void skipIfNothingWasTested(const Indexes &compared) {
    const CellSummary &first = seen[compared[0]];
    const auto all = [&](auto holds) {
      return std::ranges::all_of(compared, [&](size_t i) { return matches(i) && holds(seen[i]); });
    };
    std::string reason;
    std::string advice;
    if (first.failed && all([&](const CellSummary &other) { return other.ending == first.ending; })) {
      reason = fmt::format("every run {}, references too", endingInWords(first.ending));
      if (!first.ending.hitLimit())
        advice = "\nDoes it lack an argument or an input (--arg, --stdin, --input)?";
      if (first.target != hostTarget() && first.target != DeviceTarget)
        advice +=
            "\nIf it passes on this machine, --across-targets says why it fails on " + first.target + ".";
      if (!first.ending.hitLimit() || first.ending.kind == Ending::Kind::TimeLimit)
        advice += "\nIf it is meant to end so, " + howToSay("ends", toString(first.ending));
    }
    for (const std::string &output : first.unwritten)
      if (reason.empty() && all([&](const CellSummary &other) { return contains(other.unwritten, output); }))
        reason = "no run writes the declared output " + output;
    if (reason.empty())
      return;
    for (const size_t i : compared)
      review.skipped[i] = reason;
    const std::string said = first.said.empty() ? "" : "\nIts standard error:\n" + first.said;
    if (reasonsGiven.insert(reason).second)
      review.errors.push_back(fmt::format("{} tested nothing: {}{}{}", kernel, reason, said, advice));
  }

  const std::vector<CellSummary> &seen;
  Review &review;
  const Indexes &cells;
  const std::string &kernel;
  bool isShard;
  bool allowSkipped;
  std::set<std::string> reasonsGiven;
};

/// Some flags are only found wanting at the link, after the matrix has been laid out.
void reportRejectedFlags(const std::vector<CellSummary> &cells, Strings &errors) {
  std::map<std::string, std::string> rejections;
  for (const CellSummary &cell : cells)
    if (cell.rejectedAtLink)
      rejections.emplace(cell.flags, cell.reason);
  for (const CellSummary &cell : cells)
    if (!cell.rejected)
      rejections.erase(cell.flags);
  // A kernel that no toolchain can build has an error of its own, with the reason of its last cell.
  std::set<std::string> told;
  bool allRejected = true;
  for (size_t i = 0; i < cells.size(); ++i) {
    allRejected &= cells[i].rejected;
    if ((i + 1 == cells.size() || cells[i + 1].kernel != cells[i].kernel) && std::exchange(allRejected, true))
      told.insert(cells[i].reason);
  }
  for (const auto &[flags, reason] : rejections)
    if (told.insert(reason).second)
      errors.push_back(fmt::format("no toolchain accepts {}: {}", flags, reason));
}

/// Compilers, targets, flags and kernels that the user named, and of which no cell ran.
void reportNamesNotRun(const std::vector<CellSummary> &cells, Strings &untested) {
  std::set<std::string_view> settled;
  bool anyRan = false;
  for (const CellSummary &cell : cells)
    if (const bool isIdle =
            cell.status == Status::Skipped || (cell.onlyWitnesses && cell.status == Status::Match);
        !isIdle || !cell.proof.untested.empty()) {
      settled.insert(cell.named.begin(), cell.named.end());
      anyRan = true;
    }
  std::map<std::string, Strings> namesByReason;
  for (const CellSummary &cell : cells) {
    for (const std::string &name : cell.named)
      if (anyRan && cell.status == Status::Skipped && !cell.inapplicable && settled.insert(name).second)
        namesByReason[cell.reason].push_back(name);
    for (const std::string &name : cell.overridden)
      if (settled.insert(name).second)
        namesByReason[cell.kernel + " gives each file a -march of its own"].push_back(name);
  }
  for (const auto &[reason, names] : namesByReason)
    untested.push_back(fmt::format("no cell ran of {}: {}", abbreviate(join(names, ", "), 400), reason));
}

} // namespace

Review reviewKernels(const std::vector<CellSummary> &cells, bool isShard, bool allowSkipped) {
  Review review;
  Indexes ofKernel;
  for (size_t i = 0; i < cells.size(); ++i) {
    ofKernel.push_back(i);
    if (i + 1 == cells.size() || cells[i + 1].kernel != cells[i].kernel) {
      KernelReview(cells, review, ofKernel, isShard, allowSkipped).go();
      ofKernel.clear();
    }
  }
  reportRejectedFlags(cells, review.errors);
  if (!isShard)
    reportNamesNotRun(cells, review.untested);
  return review;
}

Strings namesWithoutCells(const Matrix &matrix) {
  std::vector<CellSummary> cells;
  cells.reserve(matrix.cells.size());
  for (const Cell &cell : matrix.cells)
    cells.push_back({.status = cell.reference ? Status::Match : Status::Skipped,
                     .reason = cell.skipped,
                     .named = cell.named,
                     .inapplicable = cell.inapplicable});
  Strings untested = matrix.untested;
  reportNamesNotRun(cells, untested);
  return untested;
}

} // namespace wrongcode
