#include "hunt/batch.h"
#include "hunt/stages.h"
#include "report/terminal/terminal.h"
#include "support/interrupt.h"
#include "support/parallel.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

/// Chooses what to do next, so that the time ends with hits triaged and faults drafted rather than with more hits.
class HuntScheduler {
public:
  explicit HuntScheduler(const HuntSettings &settings)
      : settings(settings), end(deadlineAfter(start, settings.time)),
        session(std::in_place, settings, std::nullopt), state(settings, *session), atStart(state.record()) {
    for (const Cell &cell : session->matrix.cells)
      runnable += cell.reference ? 1 : 0;
  }

  Report go() {
    try {
      while (runnable > 0 && !isFutile()) {
        session.emplace(settings, end);
        if (!step())
          break;
      }
    } catch (const Interrupted &) {
      if (interrupted())
        return state.finish(false);
    }
    if (isBarren(1))
      state.error("no program could be compared");
    return state.finish(true);
  }

private:
  static constexpr Seconds LongestSearch{20}; // of one session, which bounds the memory
  static constexpr Seconds LongestReduction{90};
  static constexpr uint64_t UnusableBeforeGivingUp = 20;

  [[nodiscard]] Seconds left() const { return *end - Clock::now(); }

  /// This call has tried as many programs, and compared none.
  [[nodiscard]] bool isBarren(uint64_t tried) const {
    const HuntRecord hunt = state.record();
    return hunt.unusable - atStart.unusable >= tried && hunt.total().tested == atStart.total().tested;
  }

  [[nodiscard]] bool isFutile() const {
    return isBarren(settings.generator.empty() ? 2 * FunctionsInBatch * runnable : UnusableBeforeGivingUp);
  }

  /// False when nothing more fits into the time.
  bool step() {
    const HuntRecord hunt = state.record();
    const std::vector<HuntHit> hits = hitsByNovelty(hunt);
    const std::vector<HuntFault> faults = faultsToDraft(hunt);
    const Seconds forHits = examining * static_cast<double>(roundsFor(hits.size()));
    const Seconds forCandidates = examining * 6 * static_cast<double>(faults.size());
    const bool maySearch = hits.size() < mostPending() &&
                           left() > forHits + std::min(forCandidates, settings.time / 2) + margin();
    const bool hasSearchedEnough = searched * 3 >= Clock::now() - start;
    const bool hasNovelHit = !hits.empty() && isNovel(hunt, hits[0]);
    // A hit that is left over costs the hunt its answer, and a draft takes long to wind up.
    const bool hitsCanWait = hits.empty() || (!hasNovelHit && left() > LongestReduction * 2 + forHits * 2);
    if (hitsCanWait && !faults.empty() && left() > examining * 2 && (!maySearch || hasSearchedEnough))
      draft(faults[0], forHits);
    else if (!hitsCanWait || (!hits.empty() && !maySearch) ||
             (hits.size() >= settings.executor.jobs && hasSearchedEnough))
      examine(hits);
    else if (left() > margin() || searched == Seconds(0))
      search();
    else
      return false;
    return true;
  }

  /// What it takes to finish a batch, and to triage what that finds.
  [[nodiscard]] Seconds margin() const {
    const ShapeTally total = state.record().total();
    const double hitsInBatch =
        static_cast<double>(total.hits * (settings.generator.empty() ? FunctionsInBatch : 1)) /
        static_cast<double>(total.tested + 1);
    return std::min(examining * (2 + 3 * hitsInBatch), settings.time / (total.hits > 0 ? 2 : 4));
  }
  [[nodiscard]] size_t mostPending() const { return size_t{4} * settings.executor.jobs; }
  [[nodiscard]] size_t roundsFor(size_t hits) const {
    return (hits + settings.executor.jobs - 1) / settings.executor.jobs;
  }

  static bool isNovel(const HuntRecord &hunt, const HuntHit &hit) {
    return std::ranges::none_of(hunt.faults, [&](const HuntFault &fault) {
      return fault.first.toolchain == hit.toolchain && fault.first.shape() == hit.shape();
    });
  }

  [[nodiscard]] std::vector<HuntHit> hitsByNovelty(const HuntRecord &hunt) const {
    std::vector<HuntHit> hits = hunt.pending;
    std::erase_if(hits, [&](const HuntHit &hit) { return session->findCell(hit.cell) == nullptr; });
    std::ranges::stable_partition(hits, [&](const HuntHit &hit) { return isNovel(hunt, hit); });
    return hits;
  }

  /// Each gets one turn, those without a draft first.
  [[nodiscard]] std::vector<HuntFault> faultsToDraft(const HuntRecord &hunt) const {
    std::vector<HuntFault> faults = hunt.faults;
    std::erase_if(faults, [&](const HuntFault &fault) {
      return fault.isReduced || drafted.contains(fault.first.kernel) ||
             session->findCell(fault.first.cell) == nullptr || !state.deservesDraft(fault);
    });
    std::ranges::stable_partition(faults, [](const HuntFault &fault) { return fault.draft.empty(); });
    return faults;
  }

  void search() {
    const auto began = Clock::now();
    // Where no line can be drawn again, each new activity is printed.
    const std::string activity = fmt::format("Searching, {:.0f} s left", left().count());
    const auto goesOn = [&] {
      const HuntRecord hunt = state.record();
      settings.progress(activity, tallyOf(hunt));
      const std::vector<HuntHit> hits = hitsByNovelty(hunt);
      return Clock::now() - began < LongestSearch &&
             left() > examining * static_cast<double>(roundsFor(hits.size())) + margin() &&
             hits.size() < mostPending() && (hits.empty() || !isNovel(hunt, hits[0])) && !isFutile();
    };
    settings.progress(activity, tallyOf(state.record()));
    searchForHits(settings, *session, state, goesOn);
    searched += Clock::now() - began;
  }

  void examine(const std::vector<HuntHit> &hits) {
    const auto began = Clock::now();
    const size_t count = std::min<size_t>(hits.size(), settings.executor.jobs);
    settings.progress("Triaging " + hits[0].program +
                          (count > 1 ? fmt::format(" and {} more", count - 1) : ""),
                      tallyOf(state.record()));
    parallelFor(count, settings.executor.jobs,
                [&](size_t i) { examineHit(settings, *session, state, hits[i]); });
    const Seconds taken = Clock::now() - began;
    examining = std::max(taken, (examining + taken) / 2);
  }

  /// After the reduction come a last check and a whole bisection.
  void draft(const HuntFault &fault, Seconds reserved) {
    drafted.insert(fault.first.kernel);
    draftFault(settings, *session, state, fault,
               deadlineAfter(Clock::now(), std::min(LongestReduction, left() - reserved - examining * 3)));
  }

  const HuntSettings &settings;
  const Clock::time_point start = Clock::now();
  const Deadline end;
  std::optional<HuntSession> session;
  HuntState state;
  const HuntRecord atStart;
  size_t runnable = 0; ///< Cells; a hunt may carry on where some cannot run.
  std::set<std::string> drafted;
  Seconds searched{};
  Seconds examining{3}; ///< What triage and the search for the pass have lately taken.
};

} // namespace

Report hunt(const HuntSettings &settings) { return HuntScheduler(settings).go(); }

} // namespace wrongcode
