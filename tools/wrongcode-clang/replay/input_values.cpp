// The values that a replay gives its objects.
#include "wrongcode-clang/replay/inputs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {

/// Unset bytes that the call never reads may as well be zero.
bool Inputs::hasUnsetPart(const Place &place) {
  const Shape &shape = shapes.of(place.type);
  if (!place.address.object->isRead)
    return false;
  if (shape.kind == Shape::Record)
    return llvm::any_of(shape.members, [&](const Shape::Member &member) {
      return !member.name.empty() && hasUnsetPart(shapes.memberOf(place, member));
    });
  if (shape.kind != Shape::Array)
    return shape.kind != Shape::Opaque && shapes.isUnset(place, Moment::Entry);
  for (const auto &[first, last] : place.address.recordedElements(shape.count, shapes.of(shape.element).size))
    for (uint64_t i = first; i < last; ++i)
      if (hasUnsetPart(shapes.elementOf(place, place.address, i, "")))
        return true;
  return false;
}

/// Nothing if a part of it is unset or points somewhere, or if its type takes no such initialiser.
std::optional<Inputs::Literal> Inputs::literalOf(const Place &place) {
  const Shape &shape = shapes.of(place.type);
  if (!shape.takesBraces)
    return std::nullopt;
  if (shape.kind == Shape::Array) {
    const auto recorded = place.address.recordedElements(shape.count, shapes.of(shape.element).size);
    if (recorded.size() > 1 || (!recorded.empty() && recorded[0].first > 0))
      return std::nullopt;
    const bool isComplex = place.type->isAnyComplexType();
    auto list = listOf(place, place.address, 0,
                       isComplex          ? 2
                       : recorded.empty() ? 0
                                          : recorded[0].second,
                       !isComplex);
    if (list && isComplex && !shapes.context.getLangOpts().CPlusPlus) {
      const auto [real, imaginary] = llvm::StringRef(list->text).drop_front().drop_back().split(", ");
      list->text = llvm::formatv("__builtin_complex(({0}){1}, ({0}){2})",
                                 spell(shapes.context, shape.element), real, imaginary);
    } else if (const clang::RecordDecl *record = place.type->getAsRecordDecl();
               list && record != nullptr && record->getName() == "array") {
      list->text = "{" + list->text + "}";
    }
    return list;
  }
  if (shape.kind == Shape::Record) {
    Literal whole{"", true};
    for (const Shape::Member &member : shape.members) {
      const auto part = literalOf(shapes.memberOf(place, member));
      if (!part)
        return std::nullopt;
      whole = {whole.text + (whole.text.empty() ? "" : ", ") + part->text, whole.isZero && part->isZero};
    }
    return Literal{"{" + whole.text + "}", whole.isZero};
  }
  const bool isUnset = shapes.isUnset(place, Moment::Entry);
  if (isUnset && place.address.object->isRead)
    return std::nullopt;
  const llvm::APInt bits = (isUnset ? std::nullopt : shapes.bitsAt(place, Moment::Entry))
                               .value_or(llvm::APInt::getZero(8 * shape.size));
  const auto text = shape.kind == Shape::Number ? numberLiteral(shapes.context, place.type, bits)
                    : bits.isZero()             ? std::optional<std::string>("0")
                                                : std::nullopt;
  return text ? std::optional(Literal{*text, bits.isZero()}) : std::nullopt;
}

std::optional<Inputs::Literal> Inputs::listOf(const Place &whole, Address data, uint64_t first, uint64_t last,
                                              bool dropsZeroes) {
  Literal list{"{", true};
  size_t needed = 0;
  for (uint64_t i = first; i < std::max(last, first + 1); ++i) {
    const auto element = literalOf(shapes.elementOf(whole, data, i, ""));
    if (!element)
      return std::nullopt;
    list.text += (i == first ? "" : ", ") + element->text;
    list.isZero &= element->isZero;
    needed = i == first || !element->isZero || !dropsZeroes ? list.text.size() : needed;
  }
  list.text.resize(needed);
  list.text += "}";
  if (whole.type->isArrayType() && shapes.of(whole.type).element->isCharType() && dropsZeroes) {
    const std::string bytes = (data + first).bytes(last - first, Moment::Entry).value_or("");
    const llvm::StringRef text = llvm::StringRef(bytes).rtrim('\0');
    if (text.size() < bytes.size() &&
        llvm::all_of(text, [](char c) { return llvm::isPrint(c) || llvm::isSpace(c); }))
      list.text = stringLiteral(text);
  }
  return list;
}

void Inputs::assign(const Place &place, Storage storage) {
  const Shape &shape = shapes.of(place.type);
  switch (shape.kind) {
  case Shape::Number:
    if (const auto literal = literalOf(place); literal && (!literal->isZero || storage != Storage::Zeroed))
      values += place.lvalue + " = " + literal->text + ";\n";
    return;
  case Shape::Pointer:
    return assignPointer(place, storage);
  case Shape::Array:
    return assignElements(place, place.address, shape.count, storage);
  case Shape::Record:
    for (const Shape::Member &member : shape.members)
      if (member.name.empty())
        assignBytes(llvm::formatv("(char *)&{0} + {1}", place.lvalue, member.offset / 8),
                    place.address + member.offset / 8, shapes.of(member.type).size);
      else
        assign(shapes.memberOf(place, member), storage);
    return;
  case Shape::Vector:
  case Shape::String:
    return assignSequence(place, storage);
  case Shape::Opaque:
    return assignBytes("(char *)&" + place.lvalue, place.address, shape.size);
  }
}

void Inputs::assignPointer(const Place &place, Storage storage) {
  const auto bits = shapes.bitsAt(place, Moment::Entry);
  if (!bits || shapes.isUnset(place, Moment::Entry) || (bits->isZero() && storage == Storage::Zeroed))
    return;
  const Address target = shapes.follow(call, place.address, Moment::Entry);
  const llvm::StringRef member = llvm::StringRef(place.lvalue).rsplit('.').second.take_while([](char c) {
    return llvm::isAlnum(c) || c == '_';
  });
  if (target.object != nullptr)
    pointers += place.lvalue + " = " + bindPointee(target, place.type, member.str()) + ";\n";
  else
    values += llvm::formatv("{0} = {1}{2};\n", place.lvalue,
                            bits->isZero() ? "" : "(" + spell(shapes.context, place.type) + ")",
                            bits->getZExtValue());
}

void Inputs::assignSequence(const Place &place, Storage storage) {
  const Shape &shape = shapes.of(place.type);
  const auto sequence = shapes.sequenceAt(call, place, Moment::Entry);
  if (!sequence)
    return;
  if (storage == Storage::Unconstructed) {
    unit.headers.insert("new");
    values += llvm::formatv("new (&{0}) {1};\n", place.lvalue, spell(shapes.context, place.type));
  } else if (storage == Storage::Constructed) {
    values += place.lvalue + ".clear();\n";
  }
  const auto &[data, size, capacity] = *sequence;
  if (data.object != nullptr && data.object != place.address.object && data.offset == 0) {
    isOutdated |= !buffers.contains(data.object) && bindings.contains(data.object);
    buffers[data.object] = {shape.kind == Shape::String ? "&" + place.lvalue + "[0]"
                                                        : place.lvalue + ".data()",
                            shape.element, size};
  }
  if (capacity > size && place.address.object->isWritten())
    values += llvm::formatv("{0}.reserve({1});\n", place.lvalue, capacity);
  if (size == 0)
    return;
  const auto bytes =
      data.object != nullptr ? data.bytes(size * shapes.of(shape.element).size, Moment::Entry) : std::nullopt;
  if (bytes && shape.kind == Shape::String) {
    values += llvm::formatv("{0}.assign({1}, {2});\n", place.lvalue, stringLiteral(*bytes), size);
    return;
  }
  if (const auto list = bytes && shapes.context.getLangOpts().CPlusPlus11
                            ? listOf(place, data, 0, size, false)
                            : std::nullopt;
      list && !list->isZero) {
    values += place.lvalue + " = " + list->text + ";\n";
    return;
  }
  values += llvm::formatv("{0}.resize({1});\n", place.lvalue, size);
  const Shape &element = shapes.of(shape.element);
  if (data.object != nullptr)
    assignElements(place, data, size,
                   element.canBeDeclared && element.startsAsZero ? Storage::Zeroed : Storage::Constructed);
}

/// Stretches of elements that have literals are copied from a table.
void Inputs::assignElements(const Place &whole, Address data, uint64_t count, Storage storage) {
  constexpr uint64_t fewestInTable = 3;
  const clang::QualType element = shapes.of(whole.type).element;
  const auto elementAt = [&](uint64_t i) { return shapes.elementOf(whole, data, i, std::to_string(i)); };
  const bool hasAddress = !whole.type->isVectorType();
  for (auto [first, last] : data.recordedElements(count, shapes.of(element).size))
    while (first < last) {
      uint64_t end = first;
      while (hasAddress && end < last && literalOf(elementAt(end)))
        ++end;
      if (end - first < fewestInTable) {
        assign(elementAt(first++), storage);
        continue;
      }
      const Literal table = *listOf(whole, data, first, end, true);
      const std::string lvalue = elementAt(first).lvalue;
      const std::string to =
          (element.isVolatileQualified() || element->isRecordType() ? "(void *)&" : "&") + lvalue;
      if (!table.isZero)
        values += llvm::formatv(
            "{{\nstatic const {0} {4}[{1}] = {2};\n__builtin_memcpy({3}, {4}, sizeof {4});\n}\n",
            element->isBuiltinType() ? spell(shapes.context, element.getUnqualifiedType())
                                     : "__typeof__(" + lvalue + ")",
            end - first, table.text, to, unit.symbols.localName("table"));
      else if (storage != Storage::Zeroed)
        values +=
            llvm::formatv("__builtin_memset({0}, 0, {1});\n", to, (end - first) * shapes.of(element).size);
      first = end;
    }
}

/// Each aligned word that holds the address of an object is taken for a pointer to it.
void Inputs::assignBytes(const std::string &start, Address address, uint64_t size) {
  const auto at = [&](uint64_t offset) {
    return offset == 0 ? start : llvm::formatv("{0} + {1}", start, offset).str();
  };
  std::string run;
  const auto endRun = [&](uint64_t offset) {
    if (run.find_first_not_of('\0') != std::string::npos)
      values += llvm::formatv("__builtin_memcpy({0}, {1}, {2});\n", at(offset - run.size()),
                              stringLiteral(run), run.size());
    else if (!run.empty())
      values += llvm::formatv("__builtin_memset({0}, 0, {1});\n", at(offset - run.size()), run.size());
    run.clear();
  };
  for (auto [offset, last] : address.recordedElements(size, 1)) {
    for (; offset < last; ++offset) {
      const Address here = address + offset;
      const bool isWord = (here.object->address + here.offset) % shapes.pointerSize == 0 &&
                          offset + shapes.pointerSize <= last;
      if (const Address target = isWord ? shapes.follow(call, here, Moment::Entry) : Address();
          target.object != nullptr) {
        endRun(offset);
        pointers += llvm::formatv("*(void **)({0}) = {1};\n", at(offset),
                                  bindPointee(target, shapes.context.VoidPtrTy, ""));
        offset += shapes.pointerSize - 1;
      } else if (here.isUnset(1, Moment::Entry)) {
        endRun(offset);
      } else {
        run += *here.bytes(1, Moment::Entry);
      }
    }
    endRun(last);
  }
}

} // namespace wrongcode
