// A lagged random generator whose lag is exactly the promised safelen.
// wrongcode: flags -fopenmp-simd
#include <stdio.h>

__attribute__((noinline)) void extend(unsigned *state, int lag, int length) {
#pragma omp simd safelen(8)
  for (int i = 16; i < length; i++)
    state[i] = state[i - lag] + state[i - 16];
}

int main(void) {
  unsigned state[80] = {0};
  volatile int lag = 8;
  for (unsigned i = 0; i < 16; i++)
    state[i] = i * 2654435761u;
  extend(state, lag, 80);
  printf("%u\n", state[79]);
  return 0;
}
