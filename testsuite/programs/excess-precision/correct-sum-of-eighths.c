// Adds up eighths, which are exact at any width.
// wrongcode: targets x86_64
// agrees with: --cc gcc-12 --flags="-O2 -mfpmath=387"
#include <stdio.h>

int main(void) {
  volatile double dose = 0.125;
  double total = 0;
  for (int i = 0; i < 100; i++)
    total += dose;
  printf("%.17g\n", total);
}
