#include "search/delta.h"

#include "search/boundary.h"
#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace wrongcode {
namespace {

Subset without(const Subset &kept, const Subset &chunk) {
  Subset rest;
  std::ranges::set_difference(kept, chunk, std::back_inserter(rest));
  return rest;
}

/// The first chunk from `start` on that can go. Later ones are tried meanwhile, on the bet that it cannot.
size_t firstDroppable(const Subset &kept, const std::vector<Subset> &chunks, size_t start,
                      const SubsetTest &test, unsigned width) {
  std::atomic<size_t> first = chunks.size();
  std::atomic<size_t> next = start;
  parallelFor(width, width, [&](size_t) {
    for (size_t i = next++; i < first; i = next++)
      if (test(without(kept, chunks[i])) == Answer::Bad)
        for (size_t seen = first; i < seen && !first.compare_exchange_weak(seen, i);) {
        }
  });
  return first;
}

} // namespace

Subset wholeList(size_t count) {
  Subset all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Subset shrink(Subset kept, const SubsetTest &test, unsigned width,
              const std::function<void(const Subset &)> &onSmaller, std::vector<Subset> chunks) {
  if (chunks.empty() && !kept.empty())
    chunks = {kept};
  while (!chunks.empty()) {
    for (size_t i = 0; (i = firstDroppable(kept, chunks, i, test, width)) < chunks.size(); ++i) {
      kept = without(kept, std::exchange(chunks[i], {}));
      if (onSmaller)
        onSmaller(kept);
    }
    std::vector<Subset> halves;
    for (const Subset &chunk : chunks)
      if (const auto middle = chunk.begin() + std::ssize(chunk) / 2; chunk.size() > 1) {
        halves.emplace_back(chunk.begin(), middle);
        halves.emplace_back(middle, chunk.end());
      }
    chunks = std::move(halves);
  }
  return kept;
}

std::optional<Subset> findCause(size_t count, const SubsetTest &test, unsigned width) {
  Subset cause;
  // The shortest start of the list that is Bad with the items found so far ends in one more that matters.
  for (size_t open = count;;) {
    const auto testStart = [&](size_t length) {
      Subset subset = wholeList(length);
      subset.insert(subset.end(), cause.begin(), cause.end());
      return test(subset) == Answer::Bad ? Answer::Bad : Answer::Good;
    };
    const Boundary boundary = findBoundary(open, testStart, width);
    if (cause.empty() && boundary.last != Answer::Bad)
      return std::nullopt;
    if (!boundary.hasEnds())
      break;
    open = boundary.good;
    cause.insert(cause.begin(), open);
  }
  // Where more items can also hide the fault, one that was needed then may not be now.
  for (;;) {
    std::vector<Subset> singles;
    for (const size_t item : cause)
      singles.push_back({item});
    const size_t spare = firstDroppable(cause, singles, 0, test, width);
    if (spare == singles.size())
      return cause;
    cause = without(cause, singles[spare]);
  }
}

} // namespace wrongcode
