#include "compare/merge.h"

namespace wrongcode {
namespace {

void addCounts(Report &merged, const Report &shard) {
  HuntRecord &sum = *merged.hunt;
  const HuntRecord &more = *shard.hunt;
  sum.seconds = std::max(sum.seconds, more.seconds); // they run side by side
  sum.searchSeconds = std::max(sum.searchSeconds, more.searchSeconds);
  sum.loops += more.loops;
  sum.unusable += more.unusable;
  for (const auto &[name, shape] : more.shapes) {
    sum.shapes[name].tested += shape.tested;
    sum.shapes[name].vectorised += shape.vectorised;
    sum.shapes[name].hits += shape.hits;
  }
  for (const auto &[id, count] : more.compared) {
    sum.compared[id] += count;
    // Another machine may have skipped it.
    if (const auto cell = std::ranges::find(merged.cells, id, &CellRecord::id); cell != merged.cells.end())
      std::tie(cell->status, cell->reason) = std::pair(Status::Match, "");
  }
}

void addFault(Report &merged, const Report &shard, HuntFault fault) {
  std::vector<HuntFault> &faults = merged.hunt->faults;
  auto known =
      std::ranges::find(faults, fault.first.kernel, [](const HuntFault &one) { return one.first.kernel; });
  if (known == faults.end()) {
    known = faults.insert(known, fault);
  } else {
    const auto progress = [](const HuntFault &one) { return std::pair(!one.draft.empty(), one.isReduced); };
    fault.hits = known->hits += fault.hits;
    if (progress(fault) <= progress(*known))
      return;
    *known = fault;
  }
  copyKernel(merged, shard, fault.first.kernel);
}

} // namespace

Report mergeHunts(std::vector<NamedReport> shards) {
  Report merged = std::move(shards[0].report);
  for (size_t i = 1; i < shards.size(); ++i) {
    const Report &shard = shards[i].report;
    addCounts(merged, shard);
    for (const HuntFault &fault : shard.hunt->faults)
      addFault(merged, shard, fault);
    for (const HuntHit &hit : shard.hunt->pending) {
      merged.hunt->pending.push_back(hit);
      copyKernel(merged, shard, hit.kernel);
    }
    for (const std::string &error : shard.errors)
      addOnce(merged.errors, error);
    for (const std::string &note : shard.notes)
      addOnce(merged.notes, note);
  }
  merged.hunt->shard = {};
  merged.hunt->matrix.clear(); // no hunt can carry on from it
  merged.baseline.reset();
  forgetBaseline(merged);
  merged.findings = findingsOf(merged);
  return merged;
}

} // namespace wrongcode
