// Rounds a price by a large sum, and takes a tenth. Regrouping changes the one, and a reciprocal the other.
// wrongcode: expect floating-point fast-math
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>

__attribute__((noinline)) void show(double price) {
  printf("%.17g %.17g\n", (price + 1e15) - 1e15, price / 10); // <- fault
}

int main(void) {
  volatile double price = 3.3;
  show(price);
}
