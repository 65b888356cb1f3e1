// How a replay takes a type apart, to give an object of it its value and to print that.
#pragma once

#include "wrongcode-clang/replay/numbers.h"
#include "wrongcode-clang/replay/recording.h"

#include <clang/Basic/TargetInfo.h>

namespace wrongcode {

/// An object or a part of one, in the replay and in the recording.
struct Place {
  clang::QualType type;
  std::string lvalue;
  Address address;
  unsigned firstBit = 0;
  unsigned bitWidth = 0; ///< Of a bit-field.
};

struct Shape {
  enum Kind : uint8_t {
    Number,
    Pointer,
    Array,  ///< Also std::array, a complex number and a SIMD vector.
    Record, ///< With members that can be named.
    Vector, ///< std::vector
    String, ///< std::string
    Opaque, ///< Only its bytes are known: a union, or most classes of the library.
  };

  struct Member {
    std::string name; ///< Empty if it is opaque.
    clang::QualType type;
    uint64_t offset = 0; ///< In bits.
    unsigned bitWidth = 0;
  };

  Kind kind = Opaque;
  uint64_t size = 0;
  clang::QualType element{};
  uint64_t count = 0;
  std::vector<Member> members{};
  bool takesBraces = false;   ///< A list of its members or elements initialises it.
  bool canBeDeclared = false; ///< Without an initialiser, and without running any of the user's code.
  bool startsAsZero = false;  ///< If it is declared static.
};

/// The elements of a std::vector or std::string.
struct Sequence {
  Address data;
  uint64_t size = 0;
  uint64_t capacity = 0;
};

/// Reads recorded values by their types.
class Shapes {
public:
  explicit Shapes(clang::ASTContext &context)
      : context(context), pointerSize(context.getTypeSizeInChars(context.VoidPtrTy).getQuantity()),
        layout{pointerSize, context.getTargetInfo().isBigEndian()} {}

  const Shape &of(clang::QualType type);

  /// Whether a pointer to `type` at this address shows the whole object to be an array of it.
  bool fills(clang::QualType type, Address address);

  [[nodiscard]] Place memberOf(const Place &record, const Shape::Member &member) const;
  /// Of an array or a sequence. `index` is how the replay writes `number`.
  Place elementOf(const Place &whole, Address data, uint64_t number, const std::string &index);

  /// Of a number or a pointer. Nothing if it was not recorded.
  std::optional<llvm::APInt> bitsAt(const Place &place, Moment moment);
  bool isUnset(const Place &place, Moment moment);

  /// Where the pointer at `address` leads. It may be into its own object.
  [[nodiscard]] Address follow(const RecordedCall &call, Address address, Moment moment) const;

  /// Nothing if it was not recorded, or has not been constructed.
  std::optional<Sequence> sequenceAt(const RecordedCall &call, const Place &place, Moment moment);

  clang::ASTContext &context;
  const uint64_t pointerSize;
  const NumberLayout layout;

private:
  Shape shapeOf(clang::QualType type);
  Shape shapeOfRecord(const clang::RecordDecl &record, Shape shape);
  bool addMembers(const clang::RecordDecl &record, uint64_t offset, Shape &shape);

  std::map<const clang::Type *, Shape> known;
};

} // namespace wrongcode
