// Sums two weights in a vector of four; the lanes from _mm_undefined_ps are stored but never used.
// wrongcode: targets x86_64
#include <stdio.h>
#include <xmmintrin.h>

static __m128 load_pair(const float *pair) {
  return _mm_loadl_pi(_mm_undefined_ps(), reinterpret_cast<const __m64 *>(pair));
}

__attribute__((noinline)) float total(const float *pair) {
  float lanes[4];
  _mm_storeu_ps(lanes, load_pair(pair));
  return lanes[0] + lanes[1];
}

int main() {
  alignas(8) const float weights[2] = {1.5f, 2.25f};
  printf("%g\n", total(weights));
}
