#include "wrongcode-clang/replay/shapes.h"

#include "wrongcode-clang/llvm_versions.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>

namespace wrongcode {
namespace {

const clang::ClassTemplateSpecializationDecl *standardClass(clang::QualType type, llvm::StringRef name) {
  const auto *instance =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsRecordDecl());
  return instance != nullptr && instance->isInStdNamespace() && instance->getName() == name ? instance
                                                                                            : nullptr;
}

bool hasField(const clang::RecordDecl &record, llvm::StringRef name) {
  return llvm::any_of(record.fields(),
                      [&](const clang::FieldDecl *field) { return field->getName() == name; });
}

} // namespace

const Shape &Shapes::of(clang::QualType type) {
  const clang::Type *key = type.getCanonicalType().getTypePtr();
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, shapeOf(type)).first->second;
}

Shape Shapes::shapeOf(clang::QualType type) {
  if (type->isReferenceType())
    return {Shape::Opaque, pointerSize};
  if (type->isIncompleteType() || type->isFunctionType() || type->isSizelessType() ||
      !type->isConstantSizeType())
    return {};
  Shape shape{.size = static_cast<uint64_t>(context.getTypeSizeInChars(type).getQuantity()),
              .takesBraces = true,
              .canBeDeclared = true,
              .startsAsZero = true};
  const auto arrayOf = [&](clang::QualType element) {
    const Shape &inner = of(element);
    return Shape{Shape::Array,
                 shape.size,
                 element,
                 shape.size / std::max<uint64_t>(inner.size, 1),
                 {},
                 inner.takesBraces,
                 inner.canBeDeclared,
                 inner.startsAsZero};
  };
  if (const clang::ArrayType *array = context.getAsArrayType(type))
    return arrayOf(array->getElementType());
  if (const auto *vector = type->getAs<clang::VectorType>())
    return arrayOf(vector->getElementType());
  if (const auto *complex = type->getAs<clang::ComplexType>())
    return arrayOf(complex->getElementType());
  for (const char *name : {"array", "complex"})
    if (const auto *instance = standardClass(type, name))
      return arrayOf(instance->getTemplateArgs()[0].getAsType());
  if (const clang::RecordDecl *record = type->getAsRecordDecl())
    return shapeOfRecord(*record->getDefinition(), shape);
  if (type->isPointerType())
    shape.kind = Shape::Pointer;
  else if (type->isIntegralOrEnumerationType() || type->isRealFloatingType())
    shape.kind = Shape::Number;
  shape.takesBraces = shape.kind != Shape::Opaque;
  return shape;
}

Shape Shapes::shapeOfRecord(const clang::RecordDecl &record, Shape shape) {
  const clang::QualType type = typeOf(record);
  const auto *vector = standardClass(type, "vector");
  const auto *string = standardClass(type, "basic_string");
  if (vector != nullptr || string != nullptr) {
    const clang::QualType element = (vector != nullptr ? vector : string)->getTemplateArgs()[0].getAsType();
    const bool hasUsualLayout = vector != nullptr
                                    ? shape.size == 3 * pointerSize && !element->isBooleanType()
                                    : hasField(record, "_M_string_length") && element->isCharType();
    if (hasUsualLayout)
      return {
          vector != nullptr ? Shape::Vector : Shape::String, shape.size, element, 0, {}, false, true, true};
  }
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
  const bool isTrivial = cxx == nullptr || (cxx->isTrivial() && cxx->hasTrivialDefaultConstructor());
  if (!addMembers(record, 0, shape))
    return {.size = shape.size, .canBeDeclared = isTrivial, .startsAsZero = true};
  shape.kind = Shape::Record;
  if (cxx != nullptr) {
    shape.takesBraces &= cxx->isAggregate() && cxx->getNumBases() == 0 && cxx->isTriviallyCopyable() &&
                         !cxx->hasInClassInitializer();
    shape.canBeDeclared &=
        isTrivial || (cxx->isAggregate() && cxx->getNumBases() == 0 && !cxx->hasUserDeclaredDestructor());
    shape.startsAsZero &= !cxx->hasInClassInitializer();
  }
  return shape;
}

/// False if they cannot all be named. A replay makes the user's members public.
bool Shapes::addMembers(const clang::RecordDecl &record, uint64_t offset, Shape &shape) {
  const clang::ASTRecordLayout &layout = context.getASTRecordLayout(&record);
  const bool isUsers = context.getSourceManager().isInMainFile(record.getLocation());
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(&record);
  if (record.isUnion() || (cxx != nullptr && (cxx->getNumVBases() > 0 || cxx->isLambda())))
    return false;
  if (cxx != nullptr && layout.hasOwnVFPtr())
    shape.members.push_back({"", context.VoidPtrTy, offset});
  if (cxx != nullptr)
    for (const clang::CXXBaseSpecifier &base : cxx->bases())
      if (const clang::CXXRecordDecl *inherited = base.getType()->getAsCXXRecordDecl();
          !inherited->isEmpty() &&
          (base.getAccessSpecifier() != clang::AS_public ||
           !addMembers(*inherited, offset + context.toBits(layout.getBaseClassOffset(inherited)), shape)))
        return false;
  for (const clang::FieldDecl *field : record.fields()) {
    const clang::QualType type = field->getType();
    if (field->isUnnamedBitField() || field->isZeroSize(context) || type->isIncompleteType())
      continue;
    if (!isUsers &&
        (field->getName().starts_with("_") || (cxx != nullptr && field->getAccess() != clang::AS_public)))
      return false;
    const Shape &inner = of(type);
    const bool hasName = !field->getName().empty() && !type->isReferenceType();
    shape.members.push_back({hasName ? field->getName().str() : "", type,
                             offset + layout.getFieldOffset(field->getFieldIndex()), bitWidthOf(*field)});
    shape.takesBraces &= hasName && inner.takesBraces;
    shape.canBeDeclared &= inner.canBeDeclared && !type.isConstQualified();
    shape.startsAsZero &= inner.startsAsZero;
  }
  return true;
}

bool Shapes::fills(clang::QualType type, Address address) {
  const Shape &shape = of(type);
  const RecordedObject &object = *address.object;
  const clang::RecordDecl *record = type->getAsRecordDecl();
  const auto *cxx = type->getAsCXXRecordDecl();
  return shape.size > 0 && object.size > 0 && address.offset % shape.size == 0 &&
         object.size % shape.size == 0 &&
         object.address % context.getTypeAlignInChars(type).getQuantity() == 0 &&
         (record == nullptr || (shape.kind != Shape::Opaque && !record->hasFlexibleArrayMember())) &&
         (cxx == nullptr || !cxx->isPolymorphic() || object.size == shape.size);
}

Place Shapes::memberOf(const Place &record, const Shape::Member &member) const {
  Place place{member.type, record.lvalue + "." + member.name, record.address + member.offset / 8,
              static_cast<unsigned>(member.offset % 8), member.bitWidth};
  if (member.type.isConstant(context) && member.bitWidth == 0) {
    clang::Qualifiers dropped;
    place.type = context.getUnqualifiedArrayType(member.type, dropped);
    place.lvalue = "(*(" + spell(context, context.getPointerType(place.type)) + ")&" + place.lvalue + ")";
  }
  return place;
}

Place Shapes::elementOf(const Place &whole, Address data, uint64_t number, const std::string &index) {
  const clang::QualType element = of(whole.type).element;
  const bool isComplex = whole.type->isAnyComplexType() || standardClass(whole.type, "complex") != nullptr;
  const std::string array =
      isComplex ? "((" + spell(context, element) + " *)&" + whole.lvalue + ")" : whole.lvalue;
  return {element, array + "[" + index + "]", data + number * of(element).size};
}

std::optional<llvm::APInt> Shapes::bitsAt(const Place &place, Moment moment) {
  const auto bytes = place.address.bytes(
      place.bitWidth != 0 ? llvm::divideCeil(place.firstBit + place.bitWidth, 8) : of(place.type).size,
      moment);
  if (!bytes)
    return std::nullopt;
  llvm::APInt bits = layout.bitsOf(*bytes);
  if (place.bitWidth == 0)
    return bits;
  return bits.extractBits(place.bitWidth, layout.isBigEndian
                                              ? bits.getBitWidth() - place.firstBit - place.bitWidth
                                              : place.firstBit);
}

bool Shapes::isUnset(const Place &place, Moment moment) {
  constexpr uint64_t x87Bytes = 10;
  const uint64_t size =
      place.bitWidth != 0 ? llvm::divideCeil(place.firstBit + place.bitWidth, 8) : of(place.type).size;
  return place.address.isUnset(std::min(size, x87Bytes), moment);
}

Address Shapes::follow(const RecordedCall &call, Address address, Moment moment) const {
  const uint64_t value = layout.valueOf(address.bytes(pointerSize, moment).value_or(""));
  const RecordedObject &own = *address.object;
  return value - own.address < own.size ? Address{&own, value - own.address} : call.pointee(value, moment);
}

std::optional<Sequence> Shapes::sequenceAt(const RecordedCall &call, const Place &place, Moment moment) {
  const auto bytes = place.address.bytes(3 * pointerSize, moment);
  if (!bytes || place.address.isUnset(pointerSize, moment))
    return std::nullopt;
  const auto word = [&](uint64_t i) {
    return layout.valueOf(llvm::StringRef(*bytes).substr(i * pointerSize, pointerSize));
  };
  const Shape &shape = of(place.type);
  const Address data = follow(call, place.address, moment);
  const uint64_t elementSize = std::max<uint64_t>(of(shape.element).size, 1);
  const uint64_t size = shape.kind == Shape::String ? word(1) : (word(1) - word(0)) / elementSize;
  // A buffer that a library allocated is only known as far as it was used.
  const bool isPlausible = data.object != nullptr && data.object->kind != RecordedObject::Foreign
                               ? size <= (data.object->size - data.offset) / elementSize
                               : size <= 1 << 20;
  if (!isPlausible)
    return std::nullopt;
  return Sequence{data, size, shape.kind == Shape::String ? size : (word(2) - word(0)) / elementSize};
}

} // namespace wrongcode
