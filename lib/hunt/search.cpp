// Tries batches in the cells of a hunt.
#include "hunt/batch.h"
#include "hunt/feedback.h"
#include "hunt/generator/generate.h"
#include "hunt/languages.h"
#include "hunt/stages.h"
#include "support/parallel.h"

#include <set>

namespace wrongcode {
namespace {

using Cells = std::vector<const Cell *>;

/// The cells that a batch goes to. A function that is right under one set of flags is mostly right under the next,
/// so each build gets new ones; its vector lengths come at no cost. A foreign program is too dear for that.
std::vector<Cells> sharesOf(const Matrix &matrix, bool isForeign) {
  std::vector<Cells> shares;
  for (const Cell &cell : matrix.cells) {
    if (!cell.reference)
      continue;
    const auto same = std::ranges::find_if(shares, [&](const Cells &share) {
      return isForeign ||
             (share[0]->kernel == cell.kernel && share[0]->config.toolchain == cell.config.toolchain &&
              share[0]->config.flags == cell.config.flags);
    });
    (same != shares.end() ? *same : shares.emplace_back()).push_back(&cell);
  }
  return shares;
}

/// Workers take one cell of one batch at a time, so that a batch is done soon however many cells it has.
class Search {
public:
  Search(const HuntSettings &settings, HuntSession &session, HuntState &state,
         const std::function<bool()> &goesOn)
      : settings(settings), session(session), state(state), goesOn(goesOn),
        shares(sharesOf(session.matrix, !settings.generator.empty())) {
    HuntRecord hunt = state.record();
    leftOver = hunt.unfinished;
    for (const Cells &share : shares)
      given.push_back(hunt.compared[share[0]->id]);
    if (settings.generator.empty())
      std::erase_if(leftOver, std::not_fn(generator::isKnownProgram));
  }

  void work() {
    while (const auto task = nextTask()) {
      const auto &[open, index] = *task;
      open->batchResults[index] = open->batch->tryIn(*open->cells[index]);
      if (++open->done == open->cells.size())
        close(*open);
    }
  }

private:
  struct Open {
    Strings ids;
    Cells cells;
    std::unique_ptr<Batch> batch;
    std::vector<BatchResult> batchResults;
    size_t begun = 0;
    std::atomic<size_t> done = 0;
  };

  std::optional<std::pair<std::shared_ptr<Open>, size_t>> nextTask() {
    const std::scoped_lock lock(mutex);
    if (!current || current->begun == current->cells.size()) {
      if (current && !goesOn())
        return std::nullopt;
      current = std::make_shared<Open>();
      const auto behind = std::ranges::min_element(given);
      current->cells = shares[behind - given.begin()];
      current->ids = nextIds(huntsFortran(*current->cells[0]));
      current->batch = settings.generator.empty() ? generatedBatch(settings, session, state, current->ids)
                                                  : externalBatch(settings, session, state, current->ids[0]);
      *behind += current->ids.size();
      current->batchResults.resize(current->cells.size());
    }
    return std::pair(current, current->begun++);
  }

  Strings nextIds(bool inFortran) {
    const bool isOwn = settings.generator.empty();
    const size_t count = isOwn ? FunctionsInBatch : 1;
    const auto languageOfId = [&](const std::string &id) {
      return isOwn ? generator::languageOfShape(generator::shapeOfProgram(id)) : settings.generatorLanguage;
    };
    Strings ids;
    for (const std::string &id : leftOver)
      if (ids.size() < count && (ids.empty() ? (languageOfId(id) == Language::Fortran) == inFortran
                                             : languageOfId(id) == languageOfId(ids[0])))
        ids.push_back(id);
    std::erase_if(leftOver, [&](const std::string &id) { return contains(ids, id); });
    if (ids.empty())
      state.change([&](Report &, HuntRecord &hunt) {
        ids = nextPrograms(hunt, isOwn ? shapesOf(settings, inFortran) : Strings{ForeignShape}, count);
        append(hunt.unfinished, ids);
      });
    return ids;
  }

  void close(const Open &open) {
    state.change([&](Report &, HuntRecord &hunt) {
      std::set<std::string> compared;
      std::set<std::string> vectorised;
      for (size_t i = 0; i < open.cells.size(); ++i) {
        const BatchResult &batchResult = open.batchResults[i];
        compared.insert(batchResult.compared.begin(), batchResult.compared.end());
        vectorised.insert(batchResult.vectorised.begin(), batchResult.vectorised.end());
        if (!batchResult.compared.empty())
          hunt.compared[open.cells[i]->id] +=
              std::set(batchResult.compared.begin(), batchResult.compared.end()).size();
      }
      for (const std::string &id : compared) {
        ShapeTally &shape = hunt.shapes[generator::shapeOfProgram(id)];
        ++shape.tested;
        shape.vectorised += vectorised.count(id);
        hunt.loops += open.batch->loopsOf(id);
      }
      hunt.unusable += open.ids.size() - compared.size();
      std::erase_if(hunt.unfinished, [&](const std::string &id) { return contains(open.ids, id); });
      const auto now = std::chrono::steady_clock::now();
      hunt.searchSeconds += Seconds(now - std::exchange(lastClosed, now)).count();
    });
  }

  const HuntSettings &settings;
  HuntSession &session;
  HuntState &state;
  const std::function<bool()> &goesOn;
  const std::vector<Cells> shares;
  std::vector<uint64_t> given; ///< Programs, by share.
  std::mutex mutex;
  Strings leftOver;
  std::shared_ptr<Open> current;
  std::chrono::steady_clock::time_point lastClosed = std::chrono::steady_clock::now();
};

} // namespace

void searchForHits(const HuntSettings &settings, HuntSession &session, HuntState &state,
                   const std::function<bool()> &goesOn) {
  Search search(settings, session, state, goesOn);
  // More than there are jobs, for a worker may wait for a build that it shares with another.
  const unsigned workers = settings.executor.jobs == 1 ? 1 : settings.executor.jobs * 3 / 2;
  parallelFor(workers, workers, [&](size_t) { search.work(); });
}

} // namespace wrongcode
