// The discriminant of a quadratic; its products are exact, so fusing them changes nothing.
#include <stdio.h>

template <class Real> struct Quadratic {
  Real a, half_b, c;
  __attribute__((noinline)) Real discriminant() const { return half_b * half_b - a * c; }
};

int main() {
  volatile double side = 0.375;
  const Quadratic<double> curve = {side, 2.5, side};
  printf("%.17g\n", curve.discriminant());
}
