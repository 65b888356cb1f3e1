#include "hunt/shapes/sequence.h"

#include "support/strings.h"

#include <fmt/format.h>

namespace wrongcode::generator {
namespace {

std::string defineLambda(Sketch &f, const Sequence &sequence, int parameters, const std::string &result,
                         const std::function<std::string(const Operands &)> &returned) {
  std::string name = f.freshName("op");
  Operands operands;
  Strings declared;
  for (int k = 0; k < parameters; ++k) {
    operands.values.emplace_back(f.freshName("x"), sequence.type, sequence.range);
    declared.push_back(fmt::format("const {} {}{}", sequence.type.name(), f.random.of({"", "&"}),
                                   operands.values.back().text));
  }
  if (f.random.percent(40))
    operands.values.push_back(f.parameter(sequence.type));
  f.block(
      fmt::format("auto {} = [{}]({}) -> {}", name, f.random.of({"=", "&"}), join(declared, ", "), result),
      [&] { f.line("return " + returned(operands) + ";"); }, ";");
  return name;
}

std::string anyElement(Sketch &f, const Sequence &sequence) {
  return f.parameter(sequence.type, sequence.range).text;
}

void inspect(Sketch &f, const Sequence &s) {
  const std::string all = s.first + ", " + s.last;
  const auto keep = [&](const Value &value) { f.assign(f.variable(value.type, 0), value); };
  switch (f.random.between(0, 5)) {
  case 0:
    return keep({fmt::format("(int)std::count_if({}, {})", all, predicateOn(f, s)), I32, {0, s.longest}});
  case 1: {
    const std::string test = predicateOn(f, s);
    return keep(
        s.offsetOf(fmt::format("std::{}({}, {})", f.random.of({"find_if", "find_if_not"}), all, test)));
  }
  case 2:
    return keep(s.offsetOf(
        fmt::format("std::{}({})",
                    f.random.of({"min_element", "max_element", "adjacent_find", "is_sorted_until"}), all)));
  case 3:
    return keep(s.offsetOf(fmt::format("std::find({}, {})", all, anyElement(f, s))));
  case 4:
    return keep(s.offsetOf(fmt::format("std::mismatch({}, {}, {}).first", all, s.somewhere(f), s.last)));
  default:
    const std::string step = functionOn(f, s, 2);
    return keep({fmt::format("std::accumulate({}, {}, {})", all, anyElement(f, s), step), s.type, s.range});
  }
}

void rewrite(Sketch &f, const Sequence &s) {
  const std::string all = s.first + ", " + s.last;
  switch (f.random.between(0, 4)) {
  case 0:
  case 1:
    return f.line(fmt::format("std::transform({}, {}, {});", all, s.first, functionOn(f, s, 1)));
  case 2: {
    const std::string step = functionOn(f, s, 2);
    return f.line(fmt::format("std::{}({}, {}, {});", f.random.of({"partial_sum", "adjacent_difference"}),
                              all, s.first, step));
  }
  case 3: {
    const std::string test = predicateOn(f, s);
    return f.line(fmt::format("std::replace_if({}, {}, {});", all, test, anyElement(f, s)));
  }
  default: // what these leave behind their result is unspecified
    const std::string end = f.random.percent(60)
                                ? fmt::format("std::remove_if({}, {})", all, predicateOn(f, s))
                                : fmt::format("std::unique({})", all);
    return f.line(fmt::format("std::fill({}, {}, {});", end, s.last, anyElement(f, s)));
  }
}

/// Sorting comes seldom, for it takes long to compile.
void reorder(Sketch &f, const Sequence &s) {
  const std::string all = s.first + ", " + s.last;
  const int roll = f.random.between(1, 100);
  if (roll <= 30)
    return f.line(fmt::format("std::reverse({}, {});", s.somewhere(f), s.last));
  if (roll <= 60)
    return f.line(fmt::format("std::rotate({}, {}, {});", s.first, s.somewhere(f), s.last));
  if (roll <= 75)
    return f.line(fmt::format("std::{}_permutation({});", f.random.of({"next", "prev"}), all));
  if (roll <= 85)
    return f.line(fmt::format("std::stable_partition({}, {});", all, predicateOn(f, s)));
  f.line(fmt::format("std::sort({});", all));
  const Value found = s.offsetOf(fmt::format("std::lower_bound({}, {})", all, anyElement(f, s)));
  f.assign(f.variable(I32, 0), found);
}

} // namespace

std::string Sequence::somewhere(Sketch &f) const {
  const Value eighths = f.random.percent(50) ? f.parameter(I32, {0, 8}) : Value(f.random.between(0, 8));
  return fmt::format("{} + {} * {} / 8", first, offsetOf(last).text, eighths.text);
}

Value Sequence::offsetOf(const std::string &iterator) const {
  return {fmt::format("(int)({} - {})", iterator, first), I32, {0, longest}};
}

std::string predicateOn(Sketch &f, const Sequence &sequence) {
  return defineLambda(f, sequence, 1, "bool",
                      [&](const Operands &operands) { return anyCondition(f, operands).text; });
}

std::string functionOn(Sketch &f, const Sequence &sequence, int parameters) {
  return defineLambda(f, sequence, parameters, sequence.type.name(), [&](const Operands &operands) {
    const Value value = combine(f, f.random, operands.values[0], anyValue(f, operands, 1));
    return assignable(sequence.type, sequence.range, value);
  });
}

void anyAlgorithm(Sketch &f, const Sequence &sequence) {
  f.random.of({inspect, inspect, rewrite, rewrite, reorder})(f, sequence);
}

} // namespace wrongcode::generator
