// Which objects a replay has, and where each lies.
#include "wrongcode-clang/replay/inputs.h"

#include <llvm/Support/FormatVariadic.h>

namespace wrongcode {

Inputs::Inputs(ReplayUnit &unit, const RecordedCall &call,
               const std::vector<std::pair<std::string, clang::QualType>> &parameters)
    : unit(unit), shapes(unit.shapes), call(call) {
  constexpr int mostPasses = 4;
  for (int pass = 0; pass == 0 || (std::exchange(isOutdated, false) && pass < mostPasses); ++pass)
    writeOnce(parameters);
  std::string aliases;
  for (const RecordedObject &object : call.objects) {
    const auto buffer = buffers.find(&object);
    if (buffer == buffers.end() || (!bindings.contains(&object) && !object.isWritten()))
      continue;
    bind(object, "buffer");
    objects.push_back(&object);
    aliases += llvm::formatv("{0} = {1};\n",
                             spell(shapes.context, shapes.context.getPointerType(buffer->second.element),
                                   bindings.at(&object).start),
                             buffer->second.start);
  }
  statements = definitions + values + aliases + pointers;
}

void Inputs::writeOnce(const std::vector<std::pair<std::string, clang::QualType>> &parameters) {
  definitions = values = pointers = "";
  arguments.clear();
  bindings.clear();
  objects.clear();
  for (const auto &[object, parameter] : llvm::zip(call.arguments, parameters))
    arguments.push_back(argument(*object, parameter.first, parameter.second));
  for (const RecordedObject &object : call.objects)
    if (object.kind == RecordedObject::Global && !object.chunks.empty() && bindingBySymbol(object))
      bind(object, "");
  for (size_t done = 0; done < objects.size();) // defining one binds more
    define(*objects[done++]);
}

std::string Inputs::argument(const RecordedObject &object, const std::string &name, clang::QualType type) {
  clang::ASTContext &context = shapes.context;
  const Place place{type, "", {&object, 0}};
  if (type->isReferenceType() || type->isPointerType()) {
    const clang::QualType pointer = context.getPointerType(type->getPointeeType());
    const Address target = shapes.follow(call, place.address, Moment::Entry);
    const uint64_t value =
        shapes.layout.valueOf(place.address.bytes(shapes.pointerSize, Moment::Entry).value_or(""));
    if (unit.isBrief && target.object != nullptr && target.object->kind == RecordedObject::Global)
      unnamed.insert(target.object);
    const std::string expression = target.object != nullptr ? bindPointee(target, pointer, name)
                                   : value == 0
                                       ? "0"
                                       : llvm::formatv("({0}){1}u", spell(context, pointer), value).str();
    const std::string referred = "*(" + expression + ")";
    return type->isPointerType()           ? expression
           : type->isRValueReferenceType() ? "static_cast<" + spell(context, type) + ">(" + referred + ")"
                                           : referred;
  }
  if (const auto literal = shapes.of(type).kind == Shape::Number ? literalOf(place) : std::nullopt)
    return literal->text;
  types[&object] = type.getUnqualifiedType();
  bind(object, name);
  const std::string value = "*" + bindings.at(&object).start;
  return type.isTriviallyCopyableType(context)
             ? value
             : "static_cast<" + spell(context, type.getUnqualifiedType()) + " &&>(" + value + ")";
}

std::string Inputs::bindPointee(Address address, clang::QualType pointer, const std::string &hint) {
  clang::Qualifiers dropped;
  const clang::QualType type = shapes.context.getUnqualifiedArrayType(pointer->getPointeeType(), dropped);
  const RecordedObject &object = *address.object;
  if (clang::QualType &known = types[&object];
      unit.usesTypes && shapes.fills(type, address) &&
      (known.isNull() || shapes.of(known).size < shapes.of(type).size)) {
    known = type;
    isOutdated |= bindings.contains(&object);
  }
  bind(object, hint);
  return pointerTo(address, pointer);
}

std::optional<Binding> Inputs::bindingBySymbol(const RecordedObject &object) {
  if (unnamed.contains(&object))
    return std::nullopt;
  const clang::NamedDecl *declaration = object.hasSymbol() ? unit.symbols.find(object.symbol) : nullptr;
  if (declaration != nullptr && (declaration->isExternallyVisible() || object.source == unit.source)) {
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (variable == nullptr || !unit.usesTypes || variable->getType()->isReferenceType())
      return Binding{unit.symbols.addressOf(object.symbol), {}};
    const std::string name = unit.symbols.nameOf(*variable);
    const clang::ArrayType *array = shapes.context.getAsArrayType(variable->getType());
    if (array == nullptr)
      return Binding{"&" + name, variable->getType(), 1, name};
    return Binding{name, array->getElementType(),
                   object.size / std::max<uint64_t>(shapes.of(array->getElementType()).size, 1)};
  }
  if (!object.hasSymbol() || !unit.keepsOtherSources || object.source == unit.source)
    return std::nullopt;
  const auto isSame = [&](const RecordedObject *other) {
    return other->symbol == object.symbol && other->source == object.source;
  };
  const size_t index = llvm::find_if(unit.imports, isSame) - unit.imports.begin();
  if (index == unit.imports.size())
    unit.imports.push_back(&object);
  return Binding{llvm::formatv("{0}address{1}", ReplayPrefix, index), {}};
}

void Inputs::bind(const RecordedObject &object, const std::string &hint) {
  if (bindings.contains(&object))
    return;
  const std::string name =
      unit.symbols.localName(llvm::formatv("{0}_{1}", hint.empty() ? "object" : hint, bindings.size() + 1));
  if (const auto buffer = buffers.find(&object); buffer != buffers.end()) {
    bindings[&object] = {name, buffer->second.element, buffer->second.count};
    return;
  }
  objects.push_back(&object);
  if (const auto named = bindingBySymbol(object)) {
    bindings[&object] = *named;
    existing.insert(&object);
    return;
  }
  const clang::QualType type = types[&object];
  bindings[&object] = {name, type,
                       type.isNull() ? 0 : object.size / std::max<uint64_t>(shapes.of(type).size, 1)};
}

Place Inputs::placeOf(const RecordedObject &object) const {
  const Binding &binding = bindings.at(&object);
  if (!binding.variable.empty())
    return {binding.element, binding.variable, {&object, 0}};
  return {shapes.context.getConstantArrayType(binding.element, llvm::APInt(64, binding.count), nullptr,
                                              clang::ArraySizeModifier::Normal, 0),
          binding.start,
          {&object, 0}};
}

std::string Inputs::pointerTo(Address address, clang::QualType pointer) const {
  const Binding &binding = bindings.at(address.object);
  const clang::QualType wanted = pointer->getPointeeType();
  const bool needsNoCast = !binding.element.isNull() &&
                           shapes.context.hasSameUnqualifiedType(binding.element, wanted) &&
                           (binding.element.getCVRQualifiers() & ~wanted.getCVRQualifiers()) == 0;
  if (const uint64_t size = needsNoCast ? shapes.of(wanted).size : 0; size > 0 && address.offset % size == 0)
    return address.offset == 0 ? binding.start
                               : llvm::formatv("{0} + {1}", binding.start, address.offset / size).str();
  const std::string cast = "(" + spell(shapes.context, pointer.getUnqualifiedType()) + ")";
  return address.offset == 0
             ? cast + binding.start
             : llvm::formatv("{0}((char *){1} + {2})", cast, binding.start, address.offset).str();
}

/// The call may free it, so it comes from the allocator that it came from. Otherwise it keeps its place within 16 bytes.
std::string Inputs::allocationOf(const RecordedObject &object, bool isTyped) {
  constexpr uint64_t usual = 16;
  const bool isNew = (object.kind == RecordedObject::New || object.kind == RecordedObject::NewArray) &&
                     shapes.context.getLangOpts().CPlusPlus && (object.isFreed || !isTyped);
  if (isNew) {
    unit.headers.insert("new");
    return llvm::formatv(
        "::operator new{0}({1}{2})", object.kind == RecordedObject::NewArray ? "[]" : "", object.size,
        object.alignment > 0 ? llvm::formatv(", std::align_val_t({0})", object.alignment).str() : "");
  }
  if (object.alignment > usual) {
    unit.headers.insert("malloc.h");
    return llvm::formatv("memalign({0}, {1})", object.alignment, object.size);
  }
  const uint64_t shift = isTyped ? 0 : object.address % usual;
  return shift == 0 ? llvm::formatv("__builtin_malloc({0})", object.size).str()
                    : llvm::formatv("__builtin_malloc({0}) + {1}", object.size + shift, shift).str();
}

void Inputs::define(const RecordedObject &object) {
  const Binding binding = bindings.at(&object);
  const bool exists = existing.contains(&object);
  if (exists && object.kind != RecordedObject::Global)
    return;
  if (binding.element.isNull()) {
    if (!exists)
      definitions += llvm::formatv("char *{0} = (char *){1};\n", binding.start, allocationOf(object, false));
    return assignBytes("(char *)" + binding.start, {&object, 0}, object.size);
  }
  const Place place = placeOf(object);
  if (exists)
    return place.type.isConstant(shapes.context) ? void() : assign(place, Storage::Constructed);
  const Shape &shape = shapes.of(place.type);
  const auto literal = literalOf(place);
  if (object.isFreed || (!literal && (!shape.canBeDeclared || hasUnsetPart(place)))) {
    const clang::QualType pointer = shapes.context.getPointerType(binding.element);
    definitions += llvm::formatv("{0} = ({1}){2};\n", spell(shapes.context, pointer, binding.start),
                                 spell(shapes.context, pointer), allocationOf(object, true));
    return assign(place, Storage::Unconstructed);
  }
  constexpr uint64_t ofAnyArray = 16;
  const auto natural = static_cast<uint64_t>(shapes.context.getTypeAlignInChars(place.type).getQuantity());
  definitions +=
      llvm::formatv("static {0}{1}{2};\n", spell(shapes.context, place.type, binding.start),
                    object.alignment > std::max(natural, ofAnyArray)
                        ? llvm::formatv(" __attribute__((aligned({0})))", object.alignment).str()
                        : "",
                    literal && (!literal->isZero || !shape.canBeDeclared) ? " = " + literal->text : "");
  if (!literal)
    assign(place, shape.startsAsZero ? Storage::Zeroed : Storage::Constructed);
}

} // namespace wrongcode
