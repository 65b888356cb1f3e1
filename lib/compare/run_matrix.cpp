#include "compare/results.h"
#include "execute/machine_trouble.h"
#include "support/error.h"
#include "support/interrupt.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

constexpr double PatienceFactor = 10;

bool timedOut(const CellResult &result) {
  return result.outcome && result.outcome->ending.kind == Ending::Kind::TimeLimit;
}

bool finished(const CellResult &result) { return result.outcome && !timedOut(result); }

class MatrixRun {
public:
  MatrixRun(Session &session, const Matrix &matrix) : session(session), matrix(matrix) {
    CellResult pending;
    pending.reason = NotReached;
    pending.notReached = true;
    results.references.assign(matrix.references.size(), pending);
    results.cells.assign(matrix.cells.size(), pending);
    for (size_t i = 0; i < matrix.cells.size(); ++i)
      if (const Cell &cell = matrix.cells[i]; !cell.reference)
        std::tie(results.cells[i].reason, results.cells[i].rejected) =
            std::pair(cell.skipped, cell.rejected || cell.unreadable);
  }

  MatrixResults go(const Progress &progress) {
    try {
      tryAll(progress);
      retryTimeOuts();
      removeNoise(session, matrix, results);
      repeatAll(progress);
    } catch (const Interrupted &) {
      results.complete = false;
    }
    session.executor.forEach(matrix.cells.size(), [&](size_t i) {
      if (const auto reference = matrix.cells[i].reference)
        judge(matrix.cells[i], results.cells[i], results.references[*reference]);
    });
    compareReferences(matrix, results);
    seekProof(session, matrix, results);
    results.summaries = summariesOf(matrix, results);
    const Review review = reviewKernels(results.summaries, matrix.isShard, matrix.allowSkipped);
    for (const auto &[index, reason] : review.skipped)
      std::tie(results.cells[index].status, results.cells[index].reason) = std::pair(Status::Skipped, reason);
    std::tie(results.errors, results.notes) = std::tie(review.errors, review.notes);
    results.untested = matrix.untested + results.alone + review.untested;
    return std::move(results);
  }

private:
  using Task = std::pair<const Cell *, CellResult *>;

  /// Each reference goes just before its first cell, so that an interrupted run has compared what it built.
  void tryAll(const Progress &progress) {
    std::vector<Task> tasks;
    size_t listed = 0;
    const auto listReferencesBefore = [&](size_t end) {
      for (; listed < end; ++listed)
        tasks.emplace_back(&matrix.references[listed], &results.references[listed]);
    };
    for (size_t i = 0; i < matrix.cells.size(); ++i)
      if (const auto reference = matrix.cells[i].reference) {
        listReferencesBefore(*reference + 1);
        tasks.emplace_back(&matrix.cells[i], &results.cells[i]);
      }
    listReferencesBefore(matrix.references.size()); // a shard's may be there only to be compared
    std::atomic<size_t> done = 0;
    session.executor.forEach(tasks.size(), [&](size_t i) {
      const auto [cell, result] = tasks[i];
      *result = tryCell(session, *cell->kernel, cell->config);
      if (progress)
        progress(++done, tasks.size());
    });
  }

  /// Being slower is no divergence, and -O0 often is: so a reference that times out where anything of its
  /// kernel and target finishes gets more time. So does a cell whose reference came near the limit.
  void retryTimeOuts() {
    const auto placeOf = [&](const Cell &cell) {
      return std::pair(cell.kernel, matrix.acrossTargets ? "" : cell.config.toolchain->target);
    };
    std::set<std::pair<const Kernel *, std::string>> finishing;
    for (size_t i = 0; i < matrix.cells.size(); ++i)
      if (const auto reference = matrix.cells[i].reference;
          reference && (finished(results.cells[i]) || finished(results.references[*reference])))
        finishing.insert(placeOf(matrix.cells[i]));
    std::set<std::pair<const Kernel *, std::string>> waiting;
    for (size_t i = 0; i < matrix.references.size(); ++i)
      if (timedOut(results.references[i]))
        waiting.insert(placeOf(matrix.references[i]));
    // A shard has to come to the same decision as the whole run.
    for (const Cell &cell : matrix.elsewhere)
      if (waiting.contains(placeOf(cell)) && !finishing.contains(placeOf(cell)) &&
          finished(tryCell(session, *cell.kernel, cell.config)))
        finishing.insert(placeOf(cell));
    std::vector<Task> slow;
    for (size_t i = 0; i < matrix.references.size(); ++i)
      if (timedOut(results.references[i]) && finishing.contains(placeOf(matrix.references[i])))
        slow.emplace_back(&matrix.references[i], &results.references[i]);
    retry(std::exchange(slow, {}));

    for (size_t i = 0; i < matrix.cells.size(); ++i)
      if (const auto index = matrix.cells[i].reference;
          timedOut(results.cells[i]) && finished(results.references[*index]) &&
          results.references[*index].outcome->took * PatienceFactor >
              timeLimitFor(session, *matrix.cells[i].kernel))
        slow.emplace_back(&matrix.cells[i], &results.cells[i]);
    retry(slow);
  }

  void retry(const std::vector<Task> &tasks) {
    session.executor.forEach(tasks.size(), [&](size_t i) {
      const auto [cell, result] = tasks[i];
      BuildConfig config = cell->config;
      config.timeout = timeLimitFor(session, *cell->kernel) * PatienceFactor;
      *result = tryCell(session, *cell->kernel, config);
    });
  }

  /// One build at a time, for each fills the machine with its own copies.
  void repeatAll(const Progress &progress) {
    std::vector<size_t> wanted;
    for (size_t i = 0; i < matrix.cells.size(); ++i)
      if (const Cell &cell = matrix.cells[i]; cell.kernel->options.runs() > 1 && results.cells[i].outcome &&
                                              results.references[*cell.reference].outcome)
        wanted.push_back(i);
    std::map<size_t, UsualOutcomes> usualByReference;
    size_t done = 0;
    for (const size_t i : wanted) {
      const Cell &cell = matrix.cells[i];
      if (progress)
        progress(done++, wanted.size());
      const auto [usualOutcomes, isNew] = usualByReference.try_emplace(*cell.reference);
      if (CellResult &reference = results.references[*cell.reference]; isNew) {
        Repetition repetition;
        std::tie(repetition, usualOutcomes->second) = repeatReference(
            session, *cell.kernel, matrix.references[*cell.reference].config, reference.outcome);
        reference.repetition = std::make_shared<const Repetition>(repetition);
        reference.outcome = usualOutcomes->second.outcomes[0];
      }
      CellResult &result = results.cells[i];
      if (timedOut(result) && timedOut(results.references[*cell.reference]))
        continue;
      result.repetition = std::make_shared<const Repetition>(
          repeatCell(session, *cell.kernel, cell.config, result.outcome, usualOutcomes->second));
      result.outcome = result.repetition->failing ? result.repetition->failing : result.outcome;
    }
  }

  /// A cell that agrees with a reference that is itself wrong at times has not been shown to be right.
  static void judgeRepeated(const Cell &cell, CellResult &result, const CellResult &reference) {
    const Repetition &side = result.repetition->failing ? *result.repetition : *reference.repetition;
    if (side.failing) {
      result.status = Status::Diverged;
      result.difference = std::make_shared<const Difference>(
          compareOutcomes(*side.expected, *side.failing, cell.kernel->options).value());
      if (!result.repetition->failing)
        result.reason = "its reference " + inWords(side.tally);
    } else if (result.repetition->cutShort || side.cutShort) {
      std::tie(result.status, result.reason) =
          std::pair(Status::Skipped, "not all of its runs could be started");
    }
  }

  void judge(const Cell &cell, CellResult &result, const CellResult &reference) {
    const auto settle = [&](Status status, std::string reason) {
      std::tie(result.status, result.reason) = std::tie(status, reason);
    };
    if (result.status == Status::CompilerCrash && reference.status == Status::BuildError)
      settle(Status::BuildError, reference.reason);
    if (result.status != Status::Match)
      return;
    if (reference.status == Status::Skipped) {
      settle(Status::Skipped,
             reference.notReached ? reference.reason : "its reference did not run: " + reference.reason);
    } else if (reference.status != Status::Match) {
      settle(Status::BuildError, "its reference does not build: " + reference.reason);
    } else if (const auto limit = inheritedMemoryLimit();
               limit && *limit < session.executor.settings().run.memory &&
               !cell.kernel->options.isProper(reference.outcome->ending) &&
               result.outcome->ending.succeeded()) {
      // An optimiser removes allocations, so only the reference meets the limit.
      settle(Status::Skipped,
             fmt::format("the reference of {} {} under this machine's limit on memory; raise ulimit -v or -d",
                         cell.kernel->name, endingInWords(reference.outcome->ending)));
      result.proof.untested = result.reason;
    } else if (result.repetition) {
      judgeRepeated(cell, result, reference);
    } else if (!results.complete &&
               (timedOut(result) != timedOut(reference) || cell.kernel->options.runs() > 1)) {
      settle(Status::Skipped, std::string(NotReached));
    } else if (result.outcome->id() != reference.outcome->id()) {
      result.difference =
          differences.get(cell.kernel->name + reference.outcome->id() + result.outcome->id(), [&] {
            auto difference = compareOutcomes(*reference.outcome, *result.outcome, cell.kernel->options);
            return difference ? std::make_shared<const Difference>(std::move(*difference)) : nullptr;
          });
      result.status = result.difference ? Status::Diverged : Status::Match;
    }
    if (result.status == Status::Match && !cell.noPass.empty() &&
        cell.kernel->options.isProper(result.outcome->ending))
      settle(Status::Skipped, cell.noPass);
  }

  Session &session;
  const Matrix &matrix;
  MatrixResults results;
  OnceMap<std::shared_ptr<const Difference>> differences;
};

} // namespace

MatrixResults runMatrix(Session &session, const Matrix &matrix, const Progress &progress) {
  return MatrixRun(session, matrix).go(progress);
}

} // namespace wrongcode
