#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace wrongcode::generator {

__extension__ using Wide = __int128;

/// Both ends belong to it.
struct Range {
  Wide low = 0;
  Wide high = 0;

  [[nodiscard]] bool holds(Range other) const { return low <= other.low && other.high <= high; }
  [[nodiscard]] Wide magnitude() const { return std::max(-low, high); }
  [[nodiscard]] Range joined(Range other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
};

struct Type {
  enum TypeClass : uint8_t { Signed, Unsigned, Floating };

  TypeClass kind = Signed;
  int bits = 32; ///< 1 for bool.

  [[nodiscard]] bool isFloating() const { return kind == Floating; }
  [[nodiscard]] Type as(TypeClass other) const { return {other, bits}; }
  [[nodiscard]] Type promoted() const { return bits < 32 ? Type() : *this; }
  [[nodiscard]] int bytes() const { return std::max(bits / 8, 1); }
  [[nodiscard]] std::string name() const;

  /// Of a floating type, the whole numbers that it holds without a gap.
  [[nodiscard]] Range range() const;

  bool operator==(const Type &) const = default;
};

constexpr Type Bool{Type::Unsigned, 1};
constexpr Type I8{Type::Signed, 8};
constexpr Type U8{Type::Unsigned, 8};
constexpr Type I16{Type::Signed, 16};
constexpr Type U16{Type::Unsigned, 16};
constexpr Type I32{Type::Signed, 32};
constexpr Type U32{Type::Unsigned, 32};
constexpr Type I64{Type::Signed, 64};
constexpr Type U64{Type::Unsigned, 64};
constexpr Type F32{Type::Floating, 32};
constexpr Type F64{Type::Floating, 64};

/// By C's usual arithmetic conversions.
Type commonType(Type a, Type b);

} // namespace wrongcode::generator
