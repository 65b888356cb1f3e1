// ANDs 32-bit integers as 64-bit lanes, and XORs floats as integer lanes. Casts between vector types
// reinterpret registers, not memory, so they break no aliasing rule. The scalar loops take the tail, or
// everything on a target without intrinsics.
#include "../intrinsics.h"

#include <string.h>
#include <wrongcode/kernel.h>

static void and_i32(int32_t *out, const int32_t *left, const int32_t *right, size_t n) {
  size_t i = 0;
#if defined(__AVX512F__)
  for (; i + 16 <= n; i += 16)
    _mm512_storeu_si512(out + i,
                        _mm512_and_epi64(_mm512_loadu_si512(left + i), _mm512_loadu_si512(right + i)));
#elif defined(__AVX2__)
  for (; i + 8 <= n; i += 8) {
    const __m256i x = _mm256_loadu_si256((const void *)(left + i));
    const __m256i y = _mm256_loadu_si256((const void *)(right + i));
    _mm256_storeu_si256((void *)(out + i), _mm256_and_si256(x, y));
  }
#elif defined(__ARM_FEATURE_SVE)
  for (; i < n; i += svcntw()) {
    const svbool_t inside = svwhilelt_b32_u64(i, n);
    const svuint64_t x = svreinterpret_u64_s32(svld1_s32(inside, left + i));
    const svuint64_t y = svreinterpret_u64_s32(svld1_s32(inside, right + i));
    svst1_s32(inside, out + i, svreinterpret_s32_u64(svand_u64_x(svptrue_b64(), x, y)));
  }
#elif defined(__ARM_NEON)
  for (; i + 4 <= n; i += 4) {
    const uint64x2_t x = vreinterpretq_u64_s32(vld1q_s32(left + i));
    const uint64x2_t y = vreinterpretq_u64_s32(vld1q_s32(right + i));
    vst1q_s32(out + i, vreinterpretq_s32_u64(vandq_u64(x, y)));
  }
#elif defined(__SSE2__)
  for (; i + 4 <= n; i += 4) {
    _mm_storeu_si128((void *)(out + i), _mm_and_si128(_mm_loadu_si128((const void *)(left + i)),
                                                      _mm_loadu_si128((const void *)(right + i))));
  }
#elif defined(VECTOR_FACILITY)
  for (; i + 4 <= n; i += 4) {
    const __vector unsigned long long x = (__vector unsigned long long)vec_xl(0, left + i);
    const __vector unsigned long long y = (__vector unsigned long long)vec_xl(0, right + i);
    vec_xst((__vector int)(x & y), 0, out + i);
  }
#endif
  for (; i < n; ++i)
    out[i] = left[i] & right[i];
}

static void xor_f32(float *out, const float *left, const float *right, size_t n) {
  size_t i = 0;
#if defined(__AVX512F__)
  for (; i + 16 <= n; i += 16) {
    const __m512i x = _mm512_castps_si512(_mm512_loadu_ps(left + i));
    const __m512i y = _mm512_castps_si512(_mm512_loadu_ps(right + i));
    _mm512_storeu_ps(out + i, _mm512_castsi512_ps(_mm512_xor_si512(x, y)));
  }
#elif defined(__AVX2__)
  for (; i + 8 <= n; i += 8) {
    const __m256i x = _mm256_castps_si256(_mm256_loadu_ps(left + i));
    const __m256i y = _mm256_castps_si256(_mm256_loadu_ps(right + i));
    _mm256_storeu_ps(out + i, _mm256_castsi256_ps(_mm256_xor_si256(x, y)));
  }
#elif defined(__ARM_FEATURE_SVE)
  for (; i < n; i += svcntw()) {
    const svbool_t inside = svwhilelt_b32_u64(i, n);
    const svuint32_t x = svreinterpret_u32_f32(svld1_f32(inside, left + i));
    const svuint32_t y = svreinterpret_u32_f32(svld1_f32(inside, right + i));
    svst1_f32(inside, out + i, svreinterpret_f32_u32(sveor_u32_x(inside, x, y)));
  }
#elif defined(__ARM_NEON)
  for (; i + 4 <= n; i += 4) {
    const uint32x4_t x = vreinterpretq_u32_f32(vld1q_f32(left + i));
    const uint32x4_t y = vreinterpretq_u32_f32(vld1q_f32(right + i));
    vst1q_f32(out + i, vreinterpretq_f32_u32(veorq_u32(x, y)));
  }
#elif defined(__SSE2__)
  for (; i + 4 <= n; i += 4) {
    const __m128i x = _mm_castps_si128(_mm_loadu_ps(left + i));
    const __m128i y = _mm_castps_si128(_mm_loadu_ps(right + i));
    _mm_storeu_ps(out + i, _mm_castsi128_ps(_mm_xor_si128(x, y)));
  }
#elif defined(VECTOR_FACILITY)
  for (; i + 4 <= n; i += 4) {
    const __vector unsigned x = (__vector unsigned)vec_xl(0, left + i);
    const __vector unsigned y = (__vector unsigned)vec_xl(0, right + i);
    vec_xst((__vector float)(x ^ y), 0, out + i);
  }
#endif
  for (; i < n; ++i) {
    uint32_t x, y;
    memcpy(&x, left + i, sizeof x);
    memcpy(&y, right + i, sizeof y);
    x ^= y;
    memcpy(out + i, &x, sizeof x);
  }
}

static void test_i32(size_t n) {
  int32_t *out = wc_alloc(n, sizeof *out);
  int32_t *left = wc_alloc(n, sizeof *left);
  int32_t *right = wc_alloc(n, sizeof *right);
  wc_fill_i32(left, n);
  wc_fill_i32(right, n);
  and_i32(out, left, right, n);
  wc_output_i32("and_i32", out, n);
  wc_free(out);
  wc_free(left);
  wc_free(right);
}

static void test_f32(size_t n) {
  float *out = wc_alloc(n, sizeof *out);
  float *left = wc_alloc(n, sizeof *left);
  float *right = wc_alloc(n, sizeof *right);
  wc_fill_f32(left, n);
  wc_fill_f32(right, n);
  xor_f32(out, left, right, n);
  wc_output_f32("xor_f32", out, n);
  wc_free(out);
  wc_free(left);
  wc_free(right);
}

int main(void) {
  WC_SWEEP(n, 1, 1280) {
    test_i32(n);
    test_f32(n);
  }
  return 0;
}
