#include "hunt/shapes/shapes.h"

#include <fmt/format.h>

namespace wrongcode::generator {
namespace {

/// The body of a loop as a closure, which reaches arrays and sums through its captures.
void closureAsBody(Sketch &f) {
  const int trips = tripCount(f.random, 140);
  const std::string body = f.freshName("body");
  const Value i{f.freshName("i"), I32, {0, trips - 1}};
  const bool isErased = f.random.percent(20);
  if (isErased)
    f.declare("#include <functional>");
  f.loopBlock(
      fmt::format("{} {} = [&]({} {})", isErased ? "std::function<void(int)>" : "auto", body,
                  f.random.of({"int", "int", "const int &", "auto"}), i.text),
      trips,
      [&] {
        f.random.of({gather, interleaved, laneSelect, overlap, recurrence, reduction, saturation, search,
                     widening})(f, i);
      },
      ";");
  const Value count = f.random.percent(50) ? f.parameter(I32, {0, trips}) : Value(trips);
  const std::string each = f.freshName("@each");
  const char *passing = f.random.of({"", "&", "&&"});
  f.declare(
      fmt::format("template <class Body> void {}(int count, Body {}body) {{\n  for (int i = {}) body(i);\n}}",
                  each, passing, f.random.percent(70) ? "0; i < count; i++" : "count; i-- > 0;"));
  f.line(fmt::format("{}({}, {});", each, count.text, body));
}

/// Closures with a state of their own, which are copied halfway and then go their own ways.
void closuresWithState(Sketch &f) {
  const Type type = f.anyInteger();
  const Value state{f.freshName("s"), type, type.range()};
  const Value x{f.freshName("x"), type, type.range()};
  const Value shared = f.variable(type, f.parameter(type));
  const std::string first = f.freshName("next");
  const std::string second = f.freshName("next");
  const bool isByReference = f.random.percent(60);
  f.block(
      fmt::format("auto {} = [{} = {}, {}{}]({} {}) mutable -> {}", first, state.text, f.parameter(type).text,
                  isByReference ? "&" : "", shared.text, type.name(), x.text, type.name()),
      [&] {
        const Operands operands{{}, {state, x, shared}};
        perhapsWhen(f, 30, operands,
                    [&] { f.assign(state, combine(f, f.random, state, anyValue(f, operands, 1))); });
        if (f.random.percent(50))
          f.assign(shared, anyValue(f, operands, 1));
        f.line("return " + assignable(type, type.range(), anyValue(f, operands, 2)) + ";");
      },
      ";");
  const auto call = [&](const std::string &closure, const Value &i) {
    const Value argument = cast(type, anyValue(f, {i, {shared}}, 1));
    const Value result = f.let({fmt::format("{}({})", closure, argument.text), type, type.range()});
    f.store(f.output(f.anyType()), i, result);
  };
  loop(f, tripCount(f.random, 70), [&](const Value &i) { call(first, i); });
  f.line(fmt::format("auto {}{} = {};", f.random.of({"", "", "&"}), second, first));
  loop(f, tripCount(f.random, 70), [&](const Value &i) {
    call(second, i);
    perhapsWhen(f, 40, {i}, [&] { call(first, i); });
  });
}

} // namespace

void lambda(Sketch &f) { f.random.of({closureAsBody, closureAsBody, closuresWithState})(f); }

} // namespace wrongcode::generator
