#include "wrongcode-clang/replay/results.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SaveAndRestore.h>

namespace wrongcode {
namespace {

/// It never prints an address, padding or an unset value, for correct builds may differ in those.
class ResultPrinter {
public:
  ResultPrinter(ReplayUnit &unit, const RecordedCall &call, const Inputs &inputs)
      : shapes(unit.shapes), symbols(unit.symbols), call(call), inputs(inputs) {}

  Printing ofObject(const RecordedObject &object) {
    if (!object.isWritten() || object.isFreed || object.kind == RecordedObject::Argument ||
        !printed.insert(&object).second)
      return {};
    const Binding &binding = inputs.bindings.at(&object);
    return binding.element.isNull() ? ofStores("(char *)" + binding.start, {&object, 0}, object.size)
                                    : of(inputs.placeOf(object));
  }

  Printing of(const Place &place) {
    const Shape &shape = shapes.of(place.type);
    Printing printing;
    switch (shape.kind) {
    case Shape::Number:
      if (const auto bits = shapes.bitsAt(place, Moment::Exit);
          bits && !shapes.isUnset(place, Moment::Exit) && numberLiteral(shapes.context, place.type, *bits))
        printing = printingOfNumber(shapes.context, place.type, place.lvalue, *bits);
      break;
    case Shape::Pointer:
      return ofPointer(place);
    case Shape::Array:
      return ofElements(place, place.address, shape.count);
    case Shape::Record:
      for (const Shape::Member &member : shape.members)
        printing += member.name.empty()
                        ? ofStores(llvm::formatv("(char *)&{0} + {1}", place.lvalue, member.offset / 8),
                                   place.address + member.offset / 8, shapes.of(member.type).size)
                        : of(shapes.memberOf(place, member));
      break;
    case Shape::Vector:
    case Shape::String:
      return ofSequence(place);
    case Shape::Opaque:
      return ofStores("(char *)&" + place.lvalue, place.address, shape.size);
    }
    return printing;
  }

private:
  [[nodiscard]] Printing ofTruth(const std::string &condition) const {
    return printingOfNumber(shapes.context, shapes.context.IntTy, condition, llvm::APInt(32, 1));
  }

  Printing ofPointer(const Place &place) {
    constexpr int farthest = 16;
    const RecordedObject &holder = *place.address.object;
    const auto bits = shapes.bitsAt(place, Moment::Exit);
    if (!bits || shapes.isUnset(place, Moment::Exit) ||
        (!holder.isBorn && *bits == *shapes.bitsAt(place, Moment::Entry)))
      return {};
    if (bits->isZero())
      return ofTruth(place.lvalue + " == 0");
    const Address target = shapes.follow(call, place.address, Moment::Exit);
    if (inputs.bindings.contains(target.object))
      return ofTruth(place.lvalue + " == " + inputs.pointerTo(target, place.type));
    const bool isConstant = target.object != nullptr && target.object->kind == RecordedObject::Static;
    if (target.object == nullptr || (!target.object->isBorn && !isConstant) || target.offset != 0 ||
        links == farthest || target.object == &holder || !printed.insert(target.object).second)
      return ofTruth(place.lvalue + " != 0");
    const llvm::SaveAndRestore deeper(links, links + 1);
    const clang::QualType element = place.type->getPointeeType();
    if (!shapes.fills(element, target))
      return ofStores("(char *)" + place.lvalue, target, target.object->size);
    const uint64_t count = target.object->size / shapes.of(element).size;
    return of({shapes.context.getConstantArrayType(element, llvm::APInt(64, count), nullptr,
                                                   clang::ArraySizeModifier::Normal, 0),
               place.lvalue, target});
  }

  Printing ofSequence(const Place &place) {
    const auto sequence = shapes.sequenceAt(call, place, Moment::Exit);
    if (!sequence)
      return {};
    Printing printing = printingOfNumber(shapes.context, shapes.context.UnsignedLongTy,
                                         "(unsigned long)" + place.lvalue + ".size()",
                                         llvm::APInt(8 * shapes.pointerSize, sequence->size));
    if (sequence->data.object == nullptr)
      return printing;
    printed.insert(sequence->data.object);
    return printing += ofElements(place, sequence->data, sequence->size);
  }

  /// `index` is a name between two marks that no code has.
  [[nodiscard]] std::string loopOver(llvm::StringRef body, llvm::StringRef index, uint64_t first,
                                     uint64_t last) const {
    const std::string name = symbols.localName(index.trim('@').str());
    if (last == first + 1)
      return llvm::join(llvm::split(body, index), std::to_string(first));
    const bool declaresInLoop = shapes.context.getLangOpts().C99 || shapes.context.getLangOpts().CPlusPlus;
    const std::string loop =
        llvm::formatv("for ({0}{1} = {2}; {1} < {3}; {1}++) {{\n{4}}\n", declaresInLoop ? "int " : "", name,
                      first, last, llvm::join(llvm::split(body, index), name));
    return declaresInLoop ? loop : "{\nint " + name + ";\n" + loop + "}\n";
  }

  /// Neighbours that are printed by the same code share a loop. `printingAt` writes the index as it is given.
  Printing inLoops(const std::vector<std::pair<uint64_t, uint64_t>> &ranges,
                   llvm::function_ref<Printing(uint64_t, const std::string &)> printingAt) {
    const std::string index = llvm::formatv("@i{0}@", loops);
    const llvm::SaveAndRestore deeper(loops, loops + 1);
    Printing all;
    for (const auto &[first, last] : ranges) {
      std::string body;
      uint64_t start = first;
      for (uint64_t i = first; i <= last; ++i) {
        const Printing next = i < last ? printingAt(i, index) : Printing();
        all.expected += next.expected;
        if (next.code == body && i < last)
          continue;
        all.code += body.empty() ? "" : loopOver(body, index, start, i);
        std::tie(body, start) = std::pair(next.code, i);
      }
    }
    return all;
  }

  Printing ofElements(const Place &whole, Address data, uint64_t count) {
    return inLoops(
        data.recordedElements(count, shapes.of(shapes.of(whole.type).element).size),
        [&](uint64_t i, const std::string &index) { return of(shapes.elementOf(whole, data, i, index)); });
  }

  /// Where the type is not known, only the numbers that the call stored there are.
  Printing ofStores(const std::string &start, Address address, uint64_t size) {
    const clang::ASTContext &context = shapes.context;
    const std::array<std::pair<char, clang::QualType>, 6> types = {{{'1', context.UnsignedCharTy},
                                                                    {'2', context.ShortTy},
                                                                    {'4', context.IntTy},
                                                                    {'8', context.LongLongTy},
                                                                    {'f', context.FloatTy},
                                                                    {'d', context.DoubleTy}}};
    const std::string value = symbols.localName("value");
    Printing all;
    for (auto [offset, last] : address.recordedElements(size, 1))
      while (offset < last) {
        const char mark = (address + offset).mark();
        const auto *stored = llvm::find_if(types, [&](const auto &row) { return row.first == mark; });
        const uint64_t step = stored != types.end() ? shapes.of(stored->second).size : 1;
        uint64_t count = 0;
        while (stored != types.end() && offset + (count + 1) * step <= last &&
               (address + (offset + count * step)).mark() == mark)
          ++count;
        const uint64_t first = offset;
        all += inLoops({{0, count}}, [&](uint64_t i, const std::string &index) {
          Printing one = of({stored->second, value, address + (first + i * step)});
          if (!one.code.empty())
            one.code = llvm::formatv(
                "{{\n{0};\n__builtin_memcpy(&{5}, {1} + {2} + {3} * sizeof {5}, sizeof {5});\n{4}}\n",
                spell(context, stored->second, value), start, first, index, one.code, value);
          return one;
        });
        offset += std::max<uint64_t>(count * step, 1);
      }
    return all;
  }

  Shapes &shapes;
  const Symbols &symbols;
  const RecordedCall &call;
  const Inputs &inputs;
  std::set<const RecordedObject *> printed;
  int loops = 0;
  int links = 0;
};

} // namespace

Printing printingOfResults(ReplayUnit &unit, const RecordedCall &call, const Inputs &inputs,
                           const Place &result) {
  ResultPrinter printer(unit, call, inputs);
  Printing all = result.type.isNull() ? Printing() : printer.of(result);
  for (const RecordedObject *object : inputs.objects)
    all += printer.ofObject(*object);
  return all;
}

} // namespace wrongcode
