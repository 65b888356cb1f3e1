#include "hunt/shapes/shapes.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode::generator {
namespace {

/// A struct of lanes in the manner of numeric libraries, whose operations are small loops to be inlined.
struct Pack {
  std::string name;
  Type type;
  int width;

  [[nodiscard]] Value lane(const std::string &object, const Value &k) const {
    return {fmt::format("{}.lane[{}]", object, k.text), type, type.isFloating() ? I16.range() : type.range()};
  }
};

std::string defineLanewise(Sketch &f, const Pack &pack) {
  std::string name = f.freshName("@apply");
  const char *passing = f.random.percent(60) ? " &" : " ";
  f.define(fmt::format("{0} {1}(const {0}{2}x, const {0}{2}y, const {0}{2}z)", pack.name, name, passing),
           [&] {
             f.line(pack.name + (f.random.percent(50) ? " r;" : " r = y;"));
             plainLoop(f, pack.width, [&](const Value &k) {
               const Value other =
                   f.random.percent(75)
                       ? k
                       : below(pack.width, f.random.of({k ^ 1, k + 1, (pack.width - 1) - k, k / 2}));
               const Operands operands{{}, {pack.lane("x", k), pack.lane("y", other), pack.lane("z", k)}};
               const auto set = [&](int depth) { f.assign(pack.lane("r", k), anyValue(f, operands, depth)); };
               if (f.random.percent(45))
                 f.when(anyCondition(f, operands), [&] { set(1); }, [&] { set(1); });
               else
                 set(2);
             });
             f.line("return r;");
           });
  return name;
}

} // namespace

/// A small vector class in C++, with whole and partial loads.
void vectorClass(Sketch &f) {
  const Type type = f.anyType();
  const Pack pack{f.freshName("@Pack"), type, std::max(f.random.of({16, 32, 32, 64}) / type.bytes(), 2)};
  f.declare(fmt::format(R"(struct {0} {{
  {1} lane[{2}];
  static {0} load(const {1} *from, int count = {2}) {{
    {0} r = {{}};
    {3}
    return r;
  }}
  void store({1} *to, int count = {2}) const {{ __builtin_memcpy(to, lane, count * sizeof *to); }}
}};)",
                        pack.name, type.name(), pack.width,
                        f.random.of({"__builtin_memcpy(r.lane, from, count * sizeof *from);",
                                     "for (int k = 0; k < count; k++) r.lane[k] = from[k];"})));
  const std::string count = f.random.percent(25) ? ", " + f.parameter(I32, {0, pack.width}).text : "";
  std::vector<std::string> objects = {f.freshName("x")};
  Array &out = f.output(type);
  f.line(
      fmt::format("{0} {1} = {0}::load({2});", pack.name, objects[0], f.address(out, 0, pack.width, false)));
  loop(f, tripCount(f.random, 9), [&](const Value &i) {
    const auto add = [&](const std::string &value) {
      objects.push_back(f.freshName("x"));
      f.line(fmt::format("{} {} = {};", pack.name, objects.back(), value));
    };
    for (int loads = f.random.between(1, 3); loads > 0; --loads)
      add(fmt::format("{}::load({}{})", pack.name,
                      f.address(f.input(type, pack.lane("", 0).range), i * pack.width, pack.width, false),
                      count));
    for (int steps = f.random.between(1, 3); steps > 0; --steps) {
      const std::array arguments = {objects.back(), f.random.among(objects), f.random.among(objects)};
      add(fmt::format("{}({}, {}, {})", defineLanewise(f, pack), arguments[0], arguments[1], arguments[2]));
    }
    f.line(fmt::format("{} = {};", objects[0], objects.back()));
    if (f.random.percent(60))
      f.line(fmt::format("{}.store({}{});", objects[0], f.address(out, i * pack.width, pack.width, true),
                         count));
  });
  f.line(fmt::format("{}.store({});", objects[0], f.address(f.output(type), 0, pack.width, true)));
}

} // namespace wrongcode::generator
