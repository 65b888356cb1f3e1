// Divides two signals of ordinary size, which every formula gets right.
// agrees with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <complex.h>
#include <stdio.h>

__attribute__((noinline)) double complex gain(double complex out, double complex in) { return out / in; }

int main(void) {
  volatile double level = 4;
  const double complex ratio = gain(6 * level + 2 * level * I, level + level * I);
  printf("%.3f %.3f\n", creal(ratio), cimag(ratio));
}
