// Counts crates of 32 bottles; the reciprocal of a power of two is exact.
#include <stdio.h>

#define BOTTLES_PER_CRATE 32.0

__attribute__((noinline)) double crates(double bottles) { return bottles / BOTTLES_PER_CRATE; }

int main(void) {
  const volatile double deliveries[] = {49, 98, 120.1};
  for (int i = 0; i < 3; i++)
    printf("%.17g\n", crates(deliveries[i]));
  return 0;
}
