#include "hunt/generator/sketch.h"

#include "support/strings.h"

#include <fmt/format.h>

namespace wrongcode::generator {
namespace {

/// Small enough that sums and products of floating values stay exact.
Range usualRange(Type type) { return type.isFloating() ? I16.range() : type.range(); }

/// A narrow range lets signed arithmetic stay signed, and the compiler cannot see it.
Range inputRange(Type type, Random &random) {
  if (type.bits < 16 || (!type.isFloating() && random.percent(type.kind == Type::Signed ? 50 : 85)))
    return type.range();
  const Wide bound = Wide{1} << random.of({4, 7, type.bits / 2 - 5, type.bits / 2 - 2});
  return {type.kind == Type::Unsigned ? 0 : -bound, bound};
}

} // namespace

Sketch::Sketch(uint64_t seed, Language language)
    : random(seed), taste(random.next()), isPlain(random.percent(60)), language(language),
      passing(random.of(
          {Passing::Globals, Passing::Globals, Passing::Restrict, Passing::Restrict, Passing::Pointers})),
      streams(random.of<size_t>({2, 2, 3, 3, 4})), parameters(2) {
  for (int count = isPlain ? random.of({1, 1, 2}) : random.of({1, 2, 2, 3, 5}); count > 0; --count)
    palette.push_back(random.of({I8, U8, I16, U16, I32, I32, U32, I64, U64}));
  if (random.percent(isPlain ? 6 : 20))
    palette.push_back(random.of({F32, F64}));
  if (language == Language::C && random.percent(isPlain ? 4 : 12))
    palette.push_back(Bool);
}

Type Sketch::anyInteger() {
  const Type type = anyType();
  return type.isFloating() ? type.as(Type::Signed) : type == Bool ? U8 : type;
}

std::string Sketch::freshName(const std::string &stem) { return stem + std::to_string(++names); }

Array &Sketch::addArray(Type type, Range range) {
  return arrays.emplace_back(Array{freshName("a"), type, range});
}
Array &Sketch::input(Type type) { return addArray(type, inputRange(type, random)); }
Array &Sketch::input(Type type, Range range) { return addArray(type, range); }
Array &Sketch::output(Type type) { return addArray(type, usualRange(type)); }

Array &Sketch::view(Array &base, int offset) {
  Array &array = addArray(base.type, base.range);
  array.base = &base;
  array.offset = offset;
  array.isAliased = base.isAliased = true;
  return array;
}

Array &Sketch::field(const std::string &record, Type type, int width) {
  Array &array = addArray(type, width > 0 ? Type{type.kind, width}.range() : usualRange(type));
  array.record = record;
  array.width = width;
  return array;
}

Array &Sketch::stream(Random &choice) {
  Array *&array = choice.among(streams);
  if (array == nullptr)
    array = &input(anyType());
  return *array;
}

Value Sketch::someParameter(Random &choice) {
  std::optional<Value> &value = choice.among(parameters);
  if (!value)
    value = parameter(anyType());
  return *value;
}

Value Sketch::parameter(Type type) { return parameter(type, inputRange(type, random)); }

Value Sketch::parameter(Type type, Range range) {
  scalars.push_back({freshName("p"), type, range});
  return {scalars.back().name, type, range};
}

std::string Sketch::element(Array &array, const Value &index, int count) {
  constexpr int longest = 100'000;
  if (index.type.isFloating() || !Range{0, longest}.holds(index.range))
    throw std::logic_error("a shape of the generator has no bound for the index " + index.text);
  array.length = std::max(array.length, static_cast<int>(index.range.high) + count);
  if (array.base != nullptr)
    array.base->length = std::max(array.base->length, array.length + array.offset);
  if (!array.record.empty())
    return fmt::format("@{}[{}].{}", array.record, index.text, array.name);
  return fmt::format("{}{}[{}]", passing == Passing::Globals && array.base == nullptr ? "@" : "", array.name,
                     index.text);
}

Value Sketch::load(Array &array, const Value &index) {
  // A bit-field that is narrower than int is promoted to int, whatever its type.
  const bool isPromoted = array.width > 0 && array.type.bits == 32;
  return {element(array, index, 1), isPromoted ? I32 : array.type, array.range};
}

void Sketch::store(Array &array, const Value &index, const Value &value) {
  line(fmt::format("{} = {};", address(array, index, 1, true).substr(1),
                   assignable(array.type, array.range, value)));
}

std::string Sketch::address(Array &array, const Value &index, int count, bool writes) {
  array.isWritten |= writes;
  if (array.base != nullptr)
    array.base->isWritten |= writes;
  return "&" + element(array, index, count);
}

Value Sketch::let(const Value &value) {
  if (value.text.find_first_of(" ([") == std::string::npos)
    return value;
  const std::string name = freshName("t");
  line(fmt::format("{} {} = {};", value.type.name(), name, value.text));
  return scope.emplace_back(name, value.type, value.range);
}

Value Sketch::variable(Type type, const Value &start) { return variable(type, usualRange(type), start); }

Value Sketch::variable(Type type, Range range, const Value &start) {
  Value declared{freshName("v"), type, range};
  opening += fmt::format("  {} {} = {};\n", type.name(), declared.text, assignable(type, range, start));
  scalars.push_back({freshName("r"), type, {}, 0, true});
  closing += fmt::format("  @{} = {};\n", scalars.back().name, declared.text);
  return declared;
}

void Sketch::assign(const Value &variable, const Value &value) {
  line(fmt::format("{} = {};", variable.text, assignable(variable.type, variable.range, value)));
}

void Sketch::line(const std::string &text) { statements += std::string(2 * depth, ' ') + text + "\n"; }

void Sketch::block(const std::string &head, const Body &body, const std::string &tail) {
  const auto outer = static_cast<ptrdiff_t>(scope.size());
  line(head + " {");
  ++depth;
  body();
  --depth;
  line("}" + tail);
  scope.erase(scope.begin() + outer, scope.end());
}

void Sketch::when(const Value &condition, const Body &then, const Body &otherwise) {
  block("if (" + condition.text + ")", then);
  if (otherwise)
    block("else", otherwise);
}

void Sketch::loopBlock(const std::string &head, int trips, const Body &body, const std::string &tail) {
  ++loops;
  const int outer = std::exchange(timesRun, timesRun * std::max(trips, 1));
  block(head, body, tail);
  timesRun = outer;
}

void Sketch::declare(const std::string &text) {
  prelude += text + "\n";
  declarations += text + "\n";
}

void Sketch::define(const std::string &head, const Body &body) {
  auto outer = std::tuple(std::exchange(statements, ""), std::exchange(scope, {}), std::exchange(depth, 0));
  block(head, body);
  prelude += "static inline " + statements;
  declarations += head + ";\n";
  definitions += statements;
  std::tie(statements, scope, depth) = std::move(outer);
}

} // namespace wrongcode::generator
