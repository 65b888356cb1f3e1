// Objects of different types take turns in the same stack slot and heap block.
// raises no question
#include <cstdio>

struct Shape {
  virtual int sides() const { return 0; }
};
struct Triangle : Shape {
  int sides() const override { return 3; }
};
struct Square : Shape {
  int sides() const override { return 4; }
};

static int sidesOf(const Shape &shape) { return shape.sides(); }

template <class Kind> int twice() {
  Kind local;
  Kind *block = new Kind;
  const int sides = sidesOf(local) + sidesOf(*block);
  delete block;
  return sides;
}

int main() {
  int sides = twice<Triangle>();
  sides += twice<Square>();
  std::printf("%d\n", sides);
}
