#include "hunt/shapes/shapes.h"

#include <array>
#include <fmt/format.h>
#include <set>

namespace wrongcode::generator {
namespace {

/// Its lanes are unsigned, so that they wrap.
struct Vector {
  std::string name;
  int bits;
  int lanes;
};

class VectorWriter {
public:
  explicit VectorWriter(Sketch &f) : f(f) {}

  void load(const Value &i, int bytes) {
    const int bits = f.anyInteger().bits;
    const Vector vector{f.freshName("x"), bits, std::max(bytes * 8 / bits, 2)};
    Array &from = f.input({Type::Unsigned, bits});
    f.line(fmt::format("{} {};", typeOf(vector), vector.name));
    f.line(fmt::format("__builtin_memcpy(&{0}, {1}, sizeof {0});", vector.name,
                       f.address(from, i * vector.lanes, vector.lanes, false)));
    vectors.push_back(vector);
  }

  void store(const Value &i) {
    const Vector &vector = vectors.back();
    f.line(fmt::format(
        "__builtin_memcpy({1}, &{0}, sizeof {0});", vector.name,
        f.address(f.output({Type::Unsigned, vector.bits}), i * vector.lanes, vector.lanes, true)));
  }

  void step() {
    const Vector a = f.random.percent(75) ? vectors.back() : f.random.among(vectors);
    const int roll = f.random.between(1, 100);
    const int bits = f.random.of({8, 16, 32, 64});
    if (roll <= 12 && bits * a.lanes <= 1024) {
      const Vector to{"", bits, a.lanes};
      add(to, fmt::format("__builtin_convertvector({}, {})",
                          f.random.percent(50) ? a.name : asSigned(a, a.name), typeOf(to)));
    } else if (roll <= 24 && a.bits * a.lanes >= 2 * bits) {
      const Vector to{"", bits, a.bits * a.lanes / bits};
      add(to, fmt::format("({}){}", typeOf(to), a.name));
    } else if (roll <= 50) {
      shuffle(a);
    } else {
      add(a, lanewise(a, operandLike(a)));
    }
  }

  void declareTypes() {
    for (const std::string &text : typedefs)
      f.declare(text);
  }

private:
  std::string typeOf(const Vector &vector, Type::TypeClass kind = Type::Unsigned) {
    std::string name = fmt::format("@{}{}x{}", kind == Type::Signed ? 's' : 'u', vector.bits, vector.lanes);
    typedefs.insert(fmt::format("typedef {} {} __attribute__((vector_size({})));",
                                Type{kind, vector.bits}.name(), name, vector.bits * vector.lanes / 8));
    return name;
  }

  std::string asSigned(const Vector &like, const std::string &text) {
    return fmt::format("({}){}", typeOf(like, Type::Signed), text);
  }

  void add(Vector vector, const std::string &value) {
    vector.name = f.freshName("x");
    f.line(fmt::format("{0} {1} = ({0})({2});", typeOf(vector), vector.name, value));
    vectors.push_back(vector);
  }

  std::string built(const Vector &like, const std::function<std::string(int)> &lane) {
    std::string text;
    for (int k = 0; k < like.lanes; ++k)
      text += (k > 0 ? ", " : "") + lane(k);
    return fmt::format("({}){{{}}}", typeOf(like), text);
  }

  std::string operandLike(const Vector &a) {
    const Vector &other = f.random.among(vectors);
    if (other.bits * other.lanes == a.bits * a.lanes && f.random.percent(75))
      return fmt::format("({}){}", typeOf(a), other.name);
    const auto period = f.random.of<uint64_t>({1, 1, 2, 64});
    const uint64_t seed = f.random.next();
    return built(a, [&](int k) {
      Random lane(seed + static_cast<uint64_t>(k) % period);
      return anyConstant(lane, {Type::Unsigned, a.bits}).text;
    });
  }

  std::string lanewise(const Vector &a, const std::string &b) {
    const bool isSigned = f.random.percent(50);
    const std::string x = isSigned ? asSigned(a, a.name) : a.name;
    const std::string count = f.random.percent(70) ? std::to_string(f.random.between(1, a.bits - 1))
                                                   : fmt::format("({} & {})", b, a.bits - 1);
    const std::string mask =
        fmt::format("({})({} {} {})", typeOf(a), x, f.random.of({"<", ">", "==", "!=", ">="}),
                    isSigned ? asSigned(a, b) : b);
    switch (f.random.between(0, 8)) {
    case 0:
      return a.name + " << " + count;
    case 1:
      return x + " >> " + (isSigned && count[0] == '(' ? asSigned(a, count) : count);
    case 2:
      return x + f.random.of({" / 2", " / 3", " / 7", " / 8", " / 100", " % 3", " % 8", " % 100"});
    case 3:
      return fmt::format("{} {} {}", mask, f.random.of({'&', '|', '+', '^'}), a.name);
    case 4:
      return fmt::format("({0} & {1}) | (~{0} & {2})", mask, a.name, b);
    default:
      return a.name + f.random.of({" + ", " - ", " * ", " & ", " | ", " ^ ", " & ~", " | ~"}) + b;
    }
  }

  /// Lane by lane, which every version of both compilers reads, and turns into a shuffle.
  void shuffle(const Vector &a) {
    const Vector other = f.random.among(vectors);
    const Vector b = other.bits == a.bits ? other : a;
    Vector to = a;
    to.lanes =
        std::clamp(f.random.of({a.lanes, a.lanes, a.lanes, a.lanes / 2, a.lanes * 2}), 2, 512 / a.bits);
    const int pattern = f.random.between(0, 7);
    const int amount = f.random.between(1, a.lanes);
    const int noise = f.random.of({0, 0, 10, 30});
    add(to, built(to, [&](int k) {
          const int any = f.random.between(0, 2 * a.lanes - 1);
          const int source =
              std::array{any,        k + amount, k * 2 + amount % 2,    k / 2 + k % 2 * a.lanes,
                         k ^ amount, amount,     k + any % 2 * a.lanes, (k & ~3) + (k + amount) % 4}
                  .at(pattern);
          if (f.random.percent(noise))
            return any % 2 == 0 ? std::string("0") : fmt::format("{}[{}]", a.name, any / 2);
          const Vector &from = source / a.lanes % 2 == 0 ? a : b;
          return fmt::format("{}[{}]", from.name, source % from.lanes);
        }));
  }

  Sketch &f;
  std::vector<Vector> vectors;
  std::set<std::string> typedefs;
};

} // namespace

/// GNU vector types, whose shuffles, masks and conversions go straight to the back end.
void vectorExtensions(Sketch &f) {
  VectorWriter writer(f);
  const auto body = [&](const Value &i) {
    const int bytes = f.random.of({8, 16, 16, 32, 32, 64});
    for (int loads = f.random.between(1, 3); loads > 0; --loads)
      writer.load(i, bytes);
    for (int steps = f.random.between(2, 8); steps > 0; --steps) {
      writer.step();
      if (steps == 1 || f.random.percent(15))
        writer.store(i);
    }
  };
  if (f.random.percent(20))
    loop(f, 3, body);
  else
    body(0);
  writer.declareTypes();
}

} // namespace wrongcode::generator
