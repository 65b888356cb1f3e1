// Delta debugging.
#pragma once

#include "search/answer.h"

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace wrongcode {

/// Positions in a list, ascending.
using Subset = std::vector<size_t>;
using SubsetTest = std::function<Answer(const Subset &)>;

Subset wholeList(size_t count);

/// Delta debugging for a list that is known to be Bad and of which much may have to stay: drops all of it,
/// then each half, each quarter and so on down to each item, in one sweep. The result is Bad, and is the same
/// for every `width`. `onSmaller` hears of each step forward. Where it is known what may go together,
/// it starts from those `chunks` instead.
Subset shrink(Subset kept, const SubsetTest &test, unsigned width,
              const std::function<void(const Subset &)> &onSmaller = {}, std::vector<Subset> chunks = {});

/// Delta debugging for a list of which few items matter, alone or only together; early items are preferred.
/// The result is Bad, and is not with any one item less. Nothing if the whole list is not Bad.
std::optional<Subset> findCause(size_t count, const SubsetTest &test, unsigned width);

template <class Item> std::vector<Item> pick(const std::vector<Item> &items, const Subset &subset) {
  std::vector<Item> picked;
  picked.reserve(subset.size());
  for (const size_t index : subset)
    picked.push_back(items[index]);
  return picked;
}

} // namespace wrongcode
