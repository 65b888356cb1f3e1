// Adds and takes away a sum that loses no bit of a price, and divides it by a power of two.
// agrees with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>

__attribute__((noinline)) void show(double price) {
  printf("%.17g %.17g\n", (price + 1024) - 1024, price / 8);
}

int main(void) {
  volatile double price = 3.25;
  show(price);
}
