// The transformational intrinsics, as Fortran 2018 defines them in 16.9. An absent mask is the scalar 1.
#pragma once

#include "hunt/fortran/tensor.h"

#include <optional>

namespace wrongcode::generator::fortran {

/// Stands for a result that may overflow, or that the standard leaves to the processor. No type holds it.
constexpr int64_t Unportable = INT64_MAX;

enum class Fold : uint8_t { Sum, Product, Minval, Maxval, Count, Any, All };

/// `Unportable` where a partial result could pass `limit` in some order of evaluation.
int64_t folded(Fold fold, const Numbers &items, int64_t limit);
Tensor folded(Fold fold, const Tensor &array, std::optional<int> dim, const Tensor &mask, int64_t limit);

struct Sought {
  enum What : uint8_t { Least, Greatest, Equal };

  What what = Equal;
  int64_t value = 0;
  bool back = false;
};

/// MINLOC, MAXLOC and FINDLOC.
Tensor located(Sought sought, const Tensor &array, std::optional<int> dim, const Tensor &mask);

/// EOSHIFT with a boundary, and CSHIFT without one.
Tensor shifted(const Tensor &array, const Tensor &shift, int dim, const Tensor *boundary);

Tensor packed(const Tensor &array, const Tensor &mask, const Tensor *vector);
Tensor unpacked(const Tensor &vector, const Tensor &mask, const Tensor &field);
Tensor spreadOut(const Tensor &source, int dim, int copies);
Tensor reshaped(const Tensor &source, const Extents &shape, const Numbers &pad,
                const std::vector<int> &order);
Tensor transposed(const Tensor &matrix);

/// MATMUL, and for two vectors DOT_PRODUCT.
Tensor multiplied(const Tensor &a, const Tensor &b, int64_t limit);

} // namespace wrongcode::generator::fortran
