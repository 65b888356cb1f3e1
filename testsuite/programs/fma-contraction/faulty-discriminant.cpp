// The discriminant of a quadratic with a double root; a fused multiply-add keeps a rounding error.
// wrongcode: expect floating-point fma-contraction
// diverges with: --cc gcc-12 --flags="-O2 -march=x86-64-v3"
#include <stdio.h>

template <class Real> struct Quadratic {
  Real a, half_b, c;
  __attribute__((noinline)) Real discriminant() const {
    return half_b * half_b - a * c; // <- fault
  }
};

int main() {
  volatile double side = 0.1;
  const Quadratic<double> curve = {side, side, side};
  printf("%.17g\n", curve.discriminant());
}
