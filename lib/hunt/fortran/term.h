// Fortran expressions, each with its value.
#pragma once

#include "hunt/fortran/tensor.h"

#include <optional>
#include <string>

namespace wrongcode::generator::fortran {

struct ElementType {
  enum Class : uint8_t { Integer, Real, Logical };

  Class kind = Integer;
  int bits = 32; ///< 32 is the default kind.

  [[nodiscard]] bool isLogical() const { return kind == Logical; }
  /// "int8", as ISO_FORTRAN_ENV has it.
  [[nodiscard]] std::string kindName() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string literal(int64_t number) const;
  /// No value is larger. Reals stay far below the point where they round, so that any order is exact.
  [[nodiscard]] int64_t limit() const;

  bool operator==(const ElementType &) const = default;
};

constexpr ElementType DefaultInteger{ElementType::Integer, 32};
constexpr ElementType DefaultLogical{ElementType::Logical, 32};

struct Term {
  std::string text;
  ElementType type;
  /// One for each iteration of the FORALL, DO CONCURRENT or implied DO around it. All have the same extents.
  std::vector<Tensor> values;
  bool isCompound = false;
  std::vector<int> lower{}; ///< The lower bounds of a whole array. Empty for anything else.

  [[nodiscard]] const Extents &extents() const { return values[0].extents; }
  [[nodiscard]] std::string operand() const { return isCompound ? "(" + text + ")" : text; }
  /// As LBOUND gives them.
  [[nodiscard]] std::vector<int> lowerBounds() const;
};

/// Nothing if a value does not fit the type, or if the extents vary. So no term can overflow.
std::optional<Term> computed(std::string text, ElementType type, size_t iterations,
                             const std::function<Tensor(size_t iteration)> &value);

/// Applies `element` to the operands' elements, one from each.
std::optional<Term> elementwise(std::string text, ElementType type, const std::vector<Term> &operands,
                                const std::function<int64_t(const Numbers &)> &element);

/// Marks it as needing parentheses.
std::optional<Term> compound(std::optional<Term> term);

std::optional<Term> converted(ElementType type, const Term &term);

/// For an initialisation.
std::string constructorOf(ElementType type, const Tensor &tensor);

} // namespace wrongcode::generator::fortran
