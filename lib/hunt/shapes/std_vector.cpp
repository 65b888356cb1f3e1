#include "hunt/shapes/sequence.h"
#include "hunt/shapes/shapes.h"

#include <fmt/format.h>

namespace wrongcode::generator {
namespace {

/// Keeps `s.longest` true.
void changeVector(Sketch &f, const std::string &vector, Sequence &s) {
  const Value element{f.freshName("x"), s.type, s.range};
  const Value few = f.parameter(I32, {0, 9});
  const Value filler = f.parameter(s.type, s.range);
  switch (f.random.between(0, 6)) {
  case 0:
  case 1: {
    const int trips = tripCount(f.random, 70);
    s.longest += trips;
    return loop(f, trips, [&](const Value &i) {
      perhapsWhen(f, 50, {i}, [&] {
        const std::string value = assignable(s.type, s.range, anyValue(f, {i}, 2));
        f.line(fmt::format("{}.{}({});", vector, f.random.of({"push_back", "emplace_back"}), value));
      });
    });
  }
  case 2: // the value may be an element that the call moves
    s.longest += 9;
    return f.line(fmt::format("{0}.insert({1}, {2}, {0}.empty() ? {3} : {0}.back());", vector, s.somewhere(f),
                              few.text, filler.text));
  case 3:
    return f.line(f.random.percent(50) ? fmt::format("{}.erase({}, {});", vector, s.first, s.somewhere(f))
                                       : fmt::format("{0}.erase(std::remove_if({1}, {2}, {3}), {2});", vector,
                                                     s.first, s.last, predicateOn(f, s)));
  case 4:
    s.longest += 9;
    return f.line(fmt::format("{0}.resize({0}.size() / {1} + {2}, {3});", vector, f.random.between(1, 2),
                              few.text, filler.text));
  case 5: {
    const std::string copy = f.freshName("copy");
    f.line(fmt::format("std::vector<{}> {}({}.rbegin(), {}.rend());", s.type.name(), copy, vector, vector));
    s.longest *= 2;
    f.line(fmt::format("{0}.insert({0}.end(), {1}, {2});", copy, s.somewhere(f), s.last));
    return f.line(f.random.of({vector + ".swap(" + copy + ");", vector + " = " + copy + ";",
                               vector + " = std::move(" + copy + ");"}));
  }
  default:
    f.loopBlock(fmt::format("for (auto &{} : {})", element.text, vector), s.longest, [&] {
      f.assign(element, combine(f, f.random, element, anyValue(f, {{}, {element, filler}}, 1)));
    });
  }
}

} // namespace

/// A std::vector that grows, shrinks, is copied and goes through algorithms.
void stdVector(Sketch &f) {
  f.declare("#include <algorithm>\n#include <numeric>\n#include <vector>");
  const std::string vector = f.freshName("list");
  Array &out = f.output(f.anyType());
  Sequence sequence{vector + ".begin()", vector + ".end()", out.type, out.range, tripCount(f.random, 70)};
  const std::string start = f.address(f.input(out.type, out.range), 0, sequence.longest, false);
  f.line(fmt::format("std::vector<{0}> {1}({2}, {2} + {3});", out.type.name(), vector, start,
                     f.parameter(I32, {0, sequence.longest}).text));
  changeVector(f, vector, sequence);
  for (int steps = f.random.between(0, 2); steps > 0; --steps)
    if (f.random.percent(50))
      changeVector(f, vector, sequence);
    else
      anyAlgorithm(f, sequence);
  f.line(fmt::format("std::copy({}, {}, {});", sequence.first, sequence.last,
                     f.address(out, 0, sequence.longest, true)));
  f.assign(f.variable(I32, 0), sequence.offsetOf(sequence.last));
}

} // namespace wrongcode::generator
