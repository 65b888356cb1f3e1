// Divides only by counts that are not zero, with traps on; the vectorised loop divides by all of them.
// wrongcode: targets x86_64
// wrongcode: expect floating-point trapping-math
// diverges with: --cc clang-19 --flags=-O2
#define _GNU_SOURCE
#include <fenv.h>
#include <stdio.h>

__attribute__((noinline)) void share_out(float *shares, const float *counts, int groups) {
  for (int i = 0; i < groups; i++)
    shares[i] = counts[i] != 0 ? 60 / counts[i] : 0; // <- fault
}

float counts[32] = {4, 0, 5}, shares[32];
volatile int groups = 32;

int main(void) {
  feenableexcept(FE_DIVBYZERO);
  share_out(shares, counts, groups);
  printf("%g %g %g\n", shares[0], shares[1], shares[2]);
}
