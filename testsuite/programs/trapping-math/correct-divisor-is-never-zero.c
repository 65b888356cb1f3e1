// Divides by at least one in every lane, so nothing raises an exception that a trap could see.
// agrees with: --cc clang-19 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) void share_out(float *shares, const float *counts, int groups) {
  for (int i = 0; i < groups; i++)
    shares[i] = 60 / (counts[i] + 1);
}

float counts[32] = {4, 0, 5}, shares[32];
volatile int groups = 32;

int main(void) {
  share_out(shares, counts, groups);
  printf("%g %g %g\n", shares[0], shares[1], shares[2]);
}
