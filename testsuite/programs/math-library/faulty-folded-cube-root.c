// The edges of cubes from their volumes; the compiler's cbrt rounds otherwise than the library's.
// wrongcode: expect floating-point math-library
// diverges with: --cc gcc-12 --flags=-O2
#include <math.h>
#include <stdio.h>

static inline double edge(double volume) {
  return cbrt(volume); // <- fault
}

int main(void) {
  printf("%.17g\n", edge(2));
  printf("%.17g\n", edge(27));
  printf("%.17g\n", edge(3375));
  return 0;
}
