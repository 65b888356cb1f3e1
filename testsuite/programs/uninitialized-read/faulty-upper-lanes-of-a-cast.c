// Stores a vector that was cast to twice its width, and prints a lane of the upper half.
// wrongcode: targets x86_64
// wrongcode: expect undefined-behavior uninitialized-read
// diverges with: --cc clang-22 --flags="-O2 -march=x86-64-v3"
#include <immintrin.h>
#include <stdio.h>

__attribute__((noinline)) void lower_twice(float *values) {
  const __m256 all = _mm256_loadu_ps(values);
  const __m256 lower = _mm256_castps128_ps256(_mm256_castps256_ps128(all)); // <- fault
  _mm256_storeu_ps(values, _mm256_add_ps(all, lower));
}

int main(void) {
  float values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  lower_twice(values);
  printf("%g\n", values[7]);
}
