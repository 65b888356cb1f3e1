#include "hunt/fortran/tensor.h"

#include <numeric>

namespace wrongcode::generator::fortran {

int64_t Tensor::at(const Position &position) const {
  size_t index = 0;
  for (size_t dim = extents.size(); dim-- > 0;)
    index = index * extents[dim] + position[dim];
  return items.at(index);
}

int sizeOf(const Extents &extents) {
  return std::accumulate(extents.begin(), extents.end(), 1, std::multiplies<>());
}

std::vector<Position> positionsIn(const Extents &extents) {
  std::vector<Position> positions(sizeOf(extents));
  for (size_t index = 0; index < positions.size(); ++index) {
    int rest = static_cast<int>(index);
    for (const int extent : extents) {
      positions[index].push_back(rest % extent);
      rest /= extent;
    }
  }
  return positions;
}

Tensor tabulate(const Extents &extents, const std::function<int64_t(const Position &)> &element) {
  Tensor tensor{extents, {}};
  for (const Position &position : positionsIn(extents))
    tensor.items.push_back(element(position));
  return tensor;
}

std::vector<int> withDimension(std::vector<int> list, int dim, int entry) {
  list.insert(list.begin() + dim, entry);
  return list;
}

std::vector<int> withoutDimension(std::vector<int> list, int dim) {
  list.erase(list.begin() + dim);
  return list;
}

} // namespace wrongcode::generator::fortran
