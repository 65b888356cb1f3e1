// Adds a buffer into itself, `distance` elements further on: buffer[distance + i] += buffer[i]. A step is
// safe only if it covers at most `distance` lanes: AVX-512 and SVE mask the other lanes off, while the
// others leave short distances to the scalar loops.
#include "../intrinsics.h"

#include <wrongcode/kernel.h>

#if defined(__AVX512F__) || defined(__ARM_FEATURE_SVE)
static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
#endif

static void add_u32(uint32_t *buffer, size_t distance, size_t n) {
  uint32_t *into = buffer + distance;
  size_t i = 0;
#if defined(__AVX512F__)
  for (const size_t step = smaller(distance, 16); i < n; i += step) {
    const __mmask16 active = (__mmask16)((1u << smaller(step, n - i)) - 1);
    const __m512i sum = _mm512_add_epi32(_mm512_maskz_loadu_epi32(active, into + i),
                                         _mm512_maskz_loadu_epi32(active, buffer + i));
    _mm512_mask_storeu_epi32(into + i, active, sum);
  }
#elif defined(__AVX2__)
  for (; distance >= 8 && i + 8 <= n; i += 8) {
    const __m256i sum = _mm256_add_epi32(_mm256_loadu_si256((const void *)(into + i)),
                                         _mm256_loadu_si256((const void *)(buffer + i)));
    _mm256_storeu_si256((void *)(into + i), sum);
  }
#elif defined(__ARM_FEATURE_SVE)
  for (const size_t step = smaller(distance, svcntw()); i < n; i += step) {
    const svbool_t active = svwhilelt_b32_u64(i, smaller(i + step, n));
    svst1_u32(active, into + i,
              svadd_u32_x(active, svld1_u32(active, into + i), svld1_u32(active, buffer + i)));
  }
#elif defined(__ARM_NEON)
  for (; distance >= 4 && i + 4 <= n; i += 4)
    vst1q_u32(into + i, vaddq_u32(vld1q_u32(into + i), vld1q_u32(buffer + i)));
#elif defined(__SSE2__)
  for (; distance >= 4 && i + 4 <= n; i += 4) {
    _mm_storeu_si128((void *)(into + i), _mm_add_epi32(_mm_loadu_si128((const void *)(into + i)),
                                                       _mm_loadu_si128((const void *)(buffer + i))));
  }
#elif defined(VECTOR_FACILITY)
  for (; distance >= 4 && i + 4 <= n; i += 4) {
    vec_xst(vec_xl(0, into + i) + vec_xl(0, buffer + i), 0, into + i);
  }
#endif
  for (; i < n; ++i)
    into[i] += buffer[i];
}

static void add_f64(double *buffer, size_t distance, size_t n) {
  double *into = buffer + distance;
  size_t i = 0;
#if defined(__AVX512F__)
  for (const size_t step = smaller(distance, 8); i < n; i += step) {
    const __mmask8 active = (__mmask8)((1u << smaller(step, n - i)) - 1);
    const __m512d sum =
        _mm512_add_pd(_mm512_maskz_loadu_pd(active, into + i), _mm512_maskz_loadu_pd(active, buffer + i));
    _mm512_mask_storeu_pd(into + i, active, sum);
  }
#elif defined(__AVX2__)
  for (; distance >= 4 && i + 4 <= n; i += 4)
    _mm256_storeu_pd(into + i, _mm256_add_pd(_mm256_loadu_pd(into + i), _mm256_loadu_pd(buffer + i)));
#elif defined(__ARM_FEATURE_SVE)
  for (const size_t step = smaller(distance, svcntd()); i < n; i += step) {
    const svbool_t active = svwhilelt_b64_u64(i, smaller(i + step, n));
    svst1_f64(active, into + i,
              svadd_f64_x(active, svld1_f64(active, into + i), svld1_f64(active, buffer + i)));
  }
#elif defined(__ARM_NEON) && defined(__aarch64__)
  for (; distance >= 2 && i + 2 <= n; i += 2)
    vst1q_f64(into + i, vaddq_f64(vld1q_f64(into + i), vld1q_f64(buffer + i)));
#elif defined(__SSE2__)
  for (; distance >= 2 && i + 2 <= n; i += 2) {
    _mm_storeu_pd(into + i, _mm_add_pd(_mm_loadu_pd(into + i), _mm_loadu_pd(buffer + i)));
  }
#elif defined(VECTOR_FACILITY)
  for (; distance >= 2 && i + 2 <= n; i += 2) {
    vec_xst(vec_xl(0, into + i) + vec_xl(0, buffer + i), 0, into + i);
  }
#endif
  for (; i < n; ++i)
    into[i] += buffer[i];
}

static void test_u32(size_t distance, size_t n) {
  uint32_t *buffer = wc_alloc(n + distance, sizeof *buffer);
  wc_fill_u32(buffer, n + distance);
  add_u32(buffer, distance, n);
  wc_output_u32("sum_u32", buffer, n + distance);
  wc_free(buffer);
}

static void test_f64(size_t distance, size_t n) {
  double *buffer = wc_alloc(n + distance, sizeof *buffer);
  wc_fill_f64(buffer, n + distance);
  add_f64(buffer, distance, n);
  wc_output_f64("sum_f64", buffer, n + distance);
  wc_free(buffer);
}

int main(void) {
  WC_SWEEP(n, 1, 1280) {
    test_u32((size_t)wc_range(1, 20), n);
    test_f64((size_t)wc_range(1, 10), n);
  }
  return 0;
}
