// Ages every entry but the first; the `aligned` clause is false for a pointer to the second.
// wrongcode: flags -fopenmp-simd
// wrongcode: expect undefined-behavior misaligned-access
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) void age(int *years, int count) {
#pragma omp simd aligned(years : 16) // <- fault
  for (int i = 0; i < count; i++)
    years[i] += i;
}

int main(void) {
  static _Alignas(16) int years[40];
  volatile int skipped = 1, count = 32;
  age(years + skipped, count);
  printf("%d %d\n", years[2], years[32]);
  return 0;
}
