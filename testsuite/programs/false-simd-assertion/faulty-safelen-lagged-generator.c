// A lagged random generator; safelen promises a distance of 8, but the lag is 3.
// wrongcode: flags -fopenmp-simd
// wrongcode: expect undefined-behavior false-simd-assertion
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) void extend(unsigned *state, int lag, int length) {
#pragma omp simd safelen(8)
  for (int i = 16; i < length; i++)
    state[i] = state[i - lag] + state[i - 16]; // <- fault
}

int main(void) {
  unsigned state[80] = {0};
  volatile int lag = 3;
  for (unsigned i = 0; i < 16; i++)
    state[i] = i * 2654435761u;
  extend(state, lag, 80);
  printf("%u\n", state[79]);
  return 0;
}
