// Halves an echo until it is subnormal; a program that is linked with fast-math has the CPU make that zero.
// wrongcode: expect floating-point flush-to-zero
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>

int main(void) {
  volatile float echo = 1;
  for (int bounce = 0; bounce < 130; bounce++)
    echo = echo * 0.5f; // <- fault
  printf("%g\n", echo);
}
