// Casts a shape down to a class that lies between the base and its dynamic type.
#include <stdio.h>

struct Shape {
  virtual int corners() const { return 0; }
};
struct Square : Shape {
  int corners() const override { return 4; }
};
struct Tile : Square {};

int corners_of_square(const Shape &shape) { return static_cast<const Square &>(shape).corners(); }

int main() { printf("%d\n", corners_of_square(Tile())); }
