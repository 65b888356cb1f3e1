// Casts a shape down to a class that it does not have, and calls a member of that.
// wrongcode: expect undefined-behavior wrong-dynamic-type
#include <stdio.h>

struct Shape {
  virtual int corners() const { return 0; }
};
struct Square : Shape {
  int corners() const override { return 4; }
};
struct Triangle : Shape {
  int corners() const override { return 3; }
};

int corners_of_square(const Shape &shape) {
  return static_cast<const Square &>(shape).corners(); // <- fault
}

int main() { printf("%d\n", corners_of_square(Triangle())); }
