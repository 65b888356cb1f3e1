// Sums two weights as a vector of four; its upper lanes come from _mm_undefined_ps and reach the sum.
// wrongcode: targets x86_64
// wrongcode: expect undefined-behavior uninitialized-read
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <xmmintrin.h>

static __m128 load_pair(const float *pair) {
  return _mm_loadl_pi(_mm_undefined_ps(), reinterpret_cast<const __m64 *>(pair)); // <- fault
}

__attribute__((noinline)) float total(const float *pair) {
  float lanes[4];
  _mm_storeu_ps(lanes, load_pair(pair));
  return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

__attribute__((noinline)) float tare() {
  volatile float crates[64];
  for (int i = 0; i < 64; i++)
    crates[i] = 8;
  return crates[5];
}

int main() {
  alignas(8) const float weights[2] = {1.5f, 2.25f};
  const float empty = tare();
  printf("%g\n", empty + total(weights));
}
