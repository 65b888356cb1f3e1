#include "hunt/shapes/shapes.h"

#include <fmt/format.h>

namespace wrongcode::generator {

/// Calls to a helper whose `restrict` holds within each call, while later calls read what earlier ones wrote.
void inlinedCall(Sketch &f, const Value &i) {
  Array &data = f.output(f.anyInteger());
  const Type type = data.type;
  const int count = f.random.of({1, 2, 2, 4, 4});
  const std::string name = f.freshName("@step");
  f.define(fmt::format("void {0}({1} *__restrict to, const {1} *__restrict from)", name, type.name()), [&] {
    const Formula formula = laneFormula(f, 1);
    lanes(f, count, [&](const Value &k) {
      const Value to{"to[" + k.text + "]", type, type.range()};
      const Value from{"from[" + k.text + "]", type, type.range()};
      Random choice(formula.seed);
      const Value other = choice.percent(30) ? anyConstant(choice, type) : formula.value(f, {{}, {to}});
      f.assign(to, combine(f, choice, from, other));
    });
  });
  for (int calls = f.random.of({1, 2, 2, 3}); calls > 0; --calls) {
    const Value near = i * f.random.of({1, count, 2 * count});
    const Value far = near + (count + f.random.of({0, 0, 1, 3, 8}));
    const bool forwards = f.random.percent(50);
    f.line(fmt::format("{}({}, {});", name, f.address(data, forwards ? far : near, count, true),
                       f.address(data, forwards ? near : far, count, false)));
  }
}

} // namespace wrongcode::generator
