// Calls of the C++ library's algorithms, for the shapes that have something to call them on.
#pragma once

#include "hunt/generator/formula.h"

namespace wrongcode::generator {

/// The elements between two iterators with random access. They may be none.
struct Sequence {
  std::string first;
  std::string last;
  Type type;
  Range range;
  int longest;

  /// Some iterator from `first` to `last`.
  std::string somewhere(Sketch &f) const;
  /// Of an iterator.
  [[nodiscard]] Value offsetOf(const std::string &iterator) const;
};

/// Each of these defines a lambda without side effects, and gives its name.
std::string predicateOn(Sketch &f, const Sequence &sequence);
std::string functionOn(Sketch &f, const Sequence &sequence, int parameters);

/// One whose whole result the standard specifies.
void anyAlgorithm(Sketch &f, const Sequence &sequence);

} // namespace wrongcode::generator
