// Counts full crates of 49 bottles; multiplying by the reciprocal falls just short of a whole number.
// wrongcode: expect floating-point reciprocal-math
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>

#define BOTTLES_PER_CRATE 49.0

__attribute__((noinline)) double crates(double bottles) {
  return bottles / BOTTLES_PER_CRATE; // <- fault
}

int main(void) {
  const volatile double deliveries[] = {49, 98, 120};
  for (int i = 0; i < 3; i++)
    printf("%d\n", (int)crates(deliveries[i]));
  return 0;
}
