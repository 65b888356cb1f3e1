// The values of Fortran arrays, as the generator computes them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace wrongcode::generator::fortran {

using Extents = std::vector<int>;
/// Subscripts that count from 0.
using Position = std::vector<int>;
using Numbers = std::vector<int64_t>;

/// Reals are whole numbers, and logicals 0 or 1. A scalar has no extents, and conforms with any array.
struct Tensor {
  Extents extents;
  Numbers items; ///< In array element order.

  [[nodiscard]] int64_t at(const Position &position) const;
  [[nodiscard]] int64_t item(size_t index) const { return items[extents.empty() ? 0 : index]; }

  bool operator==(const Tensor &) const = default;
};

inline Tensor scalarOf(int64_t number) { return {{}, {number}}; }

int sizeOf(const Extents &extents);

/// In array element order.
std::vector<Position> positionsIn(const Extents &extents);
Tensor tabulate(const Extents &extents, const std::function<int64_t(const Position &)> &element);

/// Of extents or of a position. Here and in all of the generator, dimensions count from 0.
std::vector<int> withDimension(std::vector<int> list, int dim, int entry);
std::vector<int> withoutDimension(std::vector<int> list, int dim);

} // namespace wrongcode::generator::fortran
