// Adds up tenths in a double, which the x87 keeps in a wider register once the loop is optimised.
// wrongcode: targets x86_64
// wrongcode: expect floating-point excess-precision
// diverges with: --cc gcc-12 --flags="-O2 -mfpmath=387"
#include <stdio.h>

int main(void) {
  volatile double dose = 0.1;
  double total = 0;
  for (int i = 0; i < 100; i++)
    total += dose; // <- fault
  printf("%.17g\n", total);
}
