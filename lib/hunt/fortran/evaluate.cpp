#include "hunt/fortran/evaluate.h"

#include <algorithm>
#include <cstdlib>

namespace wrongcode::generator::fortran {
namespace {

/// The positions that give one element of a result: all that the mask selects, or those along `dim`.
std::vector<Position> selectedFor(const Position &result, const Tensor &array, std::optional<int> dim,
                                  const Tensor &mask) {
  std::vector<Position> positions = dim ? std::vector<Position>() : positionsIn(array.extents);
  for (int k = 0; dim && k < array.extents[*dim]; ++k)
    positions.push_back(withDimension(result, *dim, k));
  std::erase_if(positions, [&](const Position &position) { return mask.at(position) == 0; });
  return positions;
}

std::optional<Position> foundAmong(std::vector<Position> positions, const Tensor &array, Sought sought) {
  if (sought.back)
    std::ranges::reverse(positions);
  const auto valueAt = [&](const Position &position) { return array.at(position); };
  const auto found = sought.what == Sought::Least      ? std::ranges::min_element(positions, {}, valueAt)
                     : sought.what == Sought::Greatest ? std::ranges::max_element(positions, {}, valueAt)
                                                       : std::ranges::find(positions, sought.value, valueAt);
  return found == positions.end() ? std::nullopt : std::optional(*found);
}

int64_t accumulated(bool multiplies, const Numbers &items, int64_t limit) {
  int64_t result = multiplies ? 1 : 0;
  int64_t bound = result;
  for (const int64_t item : items) {
    bound = multiplies ? bound * std::max<int64_t>(std::abs(item), 1) : bound + std::abs(item);
    if (bound > limit)
      return Unportable;
    result = multiplies ? result * item : result + item;
  }
  return result;
}

} // namespace

int64_t folded(Fold fold, const Numbers &items, int64_t limit) {
  switch (fold) {
  case Fold::Sum:
  case Fold::Count:
  case Fold::Product:
    return accumulated(fold == Fold::Product, items, limit);
  case Fold::Minval:
    return items.empty() ? Unportable : std::ranges::min(items);
  case Fold::Maxval:
    return items.empty() ? Unportable : std::ranges::max(items);
  case Fold::Any:
    return std::ranges::count(items, 1) > 0;
  case Fold::All:
    return std::ranges::count(items, 0) == 0;
  }
  return Unportable;
}

Tensor folded(Fold fold, const Tensor &array, std::optional<int> dim, const Tensor &mask, int64_t limit) {
  return tabulate(dim ? withoutDimension(array.extents, *dim) : Extents(), [&](const Position &result) {
    Numbers items;
    for (const Position &position : selectedFor(result, array, dim, mask))
      items.push_back(array.at(position));
    return folded(fold, items, limit);
  });
}

Tensor located(Sought sought, const Tensor &array, std::optional<int> dim, const Tensor &mask) {
  const Extents extents =
      dim ? withoutDimension(array.extents, *dim) : Extents{static_cast<int>(array.extents.size())};
  return tabulate(extents, [&](const Position &result) {
    const auto found = foundAmong(selectedFor(result, array, dim, mask), array, sought);
    return found ? (*found)[dim ? *dim : result[0]] + 1 : 0;
  });
}

Tensor shifted(const Tensor &array, const Tensor &shift, int dim, const Tensor *boundary) {
  const int64_t extent = array.extents[dim];
  return tabulate(array.extents, [&](Position position) {
    const Position line = withoutDimension(position, dim);
    const int64_t from = position[dim] + shift.at(line);
    if (boundary != nullptr && (from < 0 || from >= extent))
      return boundary->at(line);
    position[dim] = static_cast<int>((from % extent + extent) % extent);
    return array.at(position);
  });
}

Tensor packed(const Tensor &array, const Tensor &mask, const Tensor *vector) {
  Numbers items;
  for (size_t i = 0; i < array.items.size(); ++i)
    if (mask.item(i) != 0)
      items.push_back(array.items[i]);
  while (vector != nullptr && items.size() < vector->items.size())
    items.push_back(vector->items[items.size()]);
  return {{static_cast<int>(items.size())}, items};
}

Tensor unpacked(const Tensor &vector, const Tensor &mask, const Tensor &field) {
  size_t next = 0;
  return tabulate(mask.extents, [&](const Position &position) {
    return mask.at(position) != 0 ? vector.items.at(next++) : field.at(position);
  });
}

Tensor spreadOut(const Tensor &source, int dim, int copies) {
  return tabulate(withDimension(source.extents, dim, copies),
                  [&](const Position &position) { return source.at(withoutDimension(position, dim)); });
}

Tensor reshaped(const Tensor &source, const Extents &shape, const Numbers &pad,
                const std::vector<int> &order) {
  return tabulate(shape, [&](const Position &position) {
    size_t index = 0;
    for (size_t k = order.size(); k-- > 0;)
      index = index * shape[order[k]] + position[order[k]];
    const size_t size = source.items.size();
    return index < size ? source.items[index] : pad[(index - size) % pad.size()];
  });
}

Tensor transposed(const Tensor &matrix) {
  return tabulate({matrix.extents[1], matrix.extents[0]},
                  [&](const Position &position) { return matrix.at({position[1], position[0]}); });
}

Tensor multiplied(const Tensor &a, const Tensor &b, int64_t limit) {
  Extents extents;
  if (a.extents.size() == 2)
    extents.push_back(a.extents[0]);
  if (b.extents.size() == 2)
    extents.push_back(b.extents[1]);
  return tabulate(extents, [&](const Position &result) {
    Numbers products;
    for (int k = 0; k < b.extents[0]; ++k)
      products.push_back(a.at(a.extents.size() == 2 ? Position{result.front(), k} : Position{k}) *
                         b.at(b.extents.size() == 2 ? Position{k, result.back()} : Position{k}));
    return folded(Fold::Sum, products, limit);
  });
}

} // namespace wrongcode::generator::fortran
