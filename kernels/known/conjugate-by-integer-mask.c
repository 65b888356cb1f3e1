// A butterfly that conjugates complex numbers by an integer xor of their sign bits. All arithmetic is exact.
// Under fast math the mask is taken for a floating-point zero, and the xor is dropped.
//
// wrongcode: targets x86_64
#include <emmintrin.h>
#include <stdint.h>

float low[4] = {1, 2, 3, 4}, high[4] = {10, 20, 30, 40};

static inline __m128 conjugate(__m128 z) {
  return _mm_castsi128_ps(_mm_xor_si128(_mm_castps_si128(z), _mm_set1_epi64x(INT64_MIN)));
}

__attribute__((noinline)) void butterfly(float *lo, float *hi) {
  __m128 a = _mm_loadu_ps(lo), b = _mm_loadu_ps(hi);
  __m128 mirrored = conjugate(_mm_shuffle_ps(b, b, _MM_SHUFFLE(1, 0, 3, 2)));
  __m128 difference = _mm_sub_ps(a, mirrored);
  _mm_storeu_ps(lo, _mm_add_ps(a, mirrored));
  _mm_storeu_ps(hi, conjugate(_mm_shuffle_ps(difference, difference, _MM_SHUFFLE(1, 0, 3, 2))));
}

int main(void) {
  static const float right_low[4] = {31, -38, 13, -16}, right_high[4] = {-7, -24, -29, -42};
  butterfly(low, high);
  for (volatile int i = 0; i < 4; i = i + 1)
    if (low[i] != right_low[i] || high[i] != right_high[i])
      return 1;
  return 0;
}
