// Blends two arrays with the target's own instruction: out[i] is take[i] where mask[i] is negative, else
// keep[i]. The scalar loops take the tail, or everything on a target without intrinsics.
#include "../intrinsics.h"

#include <wrongcode/kernel.h>

static void blend_i8(int8_t *out, const int8_t *keep, const int8_t *take, const int8_t *mask, size_t n) {
  size_t i = 0;
#if defined(__AVX512BW__)
  for (; i + 64 <= n; i += 64) {
    const __mmask64 negative = _mm512_movepi8_mask(_mm512_loadu_si512(mask + i));
    _mm512_storeu_si512(out + i, _mm512_mask_blend_epi8(negative, _mm512_loadu_si512(keep + i),
                                                        _mm512_loadu_si512(take + i)));
  }
#elif defined(__AVX2__)
  for (; i + 32 <= n; i += 32) {
    const __m256i kept = _mm256_loadu_si256((const void *)(keep + i));
    const __m256i taken = _mm256_loadu_si256((const void *)(take + i));
    const __m256i signs = _mm256_loadu_si256((const void *)(mask + i));
    _mm256_storeu_si256((void *)(out + i), _mm256_blendv_epi8(kept, taken, signs));
  }
#elif defined(__ARM_FEATURE_SVE)
  for (; i < n; i += svcntb()) {
    const svbool_t inside = svwhilelt_b8_u64(i, n);
    const svbool_t negative = svcmplt_n_s8(inside, svld1_s8(inside, mask + i), 0);
    svst1_s8(inside, out + i, svsel_s8(negative, svld1_s8(inside, take + i), svld1_s8(inside, keep + i)));
  }
#elif defined(__ARM_NEON)
  for (; i + 16 <= n; i += 16)
    vst1q_s8(out + i,
             vbslq_s8(vcltq_s8(vld1q_s8(mask + i), vdupq_n_s8(0)), vld1q_s8(take + i), vld1q_s8(keep + i)));
#elif defined(__SSE2__)
  for (; i + 16 <= n; i += 16) {
    const __m128i negative = _mm_cmplt_epi8(_mm_loadu_si128((const void *)(mask + i)), _mm_setzero_si128());
    _mm_storeu_si128((void *)(out + i),
                     _mm_or_si128(_mm_and_si128(negative, _mm_loadu_si128((const void *)(take + i))),
                                  _mm_andnot_si128(negative, _mm_loadu_si128((const void *)(keep + i)))));
  }
#elif defined(VECTOR_FACILITY)
  for (; i + 16 <= n; i += 16) {
    vec_xst(vec_sel(vec_xl(0, keep + i), vec_xl(0, take + i),
                    vec_cmplt(vec_xl(0, mask + i), vec_splats((int8_t)0))),
            0, out + i);
  }
#endif
  for (; i < n; ++i)
    out[i] = mask[i] < 0 ? take[i] : keep[i];
}

static void blend_f32(float *out, const float *keep, const float *take, const int32_t *mask, size_t n) {
  size_t i = 0;
#if defined(__AVX512F__)
  for (; i + 16 <= n; i += 16) {
    const __mmask16 negative = _mm512_cmplt_epi32_mask(_mm512_loadu_si512(mask + i), _mm512_setzero_si512());
    _mm512_storeu_ps(out + i,
                     _mm512_mask_blend_ps(negative, _mm512_loadu_ps(keep + i), _mm512_loadu_ps(take + i)));
  }
#elif defined(__AVX2__)
  for (; i + 8 <= n; i += 8) {
    const __m256 signs = _mm256_castsi256_ps(_mm256_loadu_si256((const void *)(mask + i)));
    _mm256_storeu_ps(out + i, _mm256_blendv_ps(_mm256_loadu_ps(keep + i), _mm256_loadu_ps(take + i), signs));
  }
#elif defined(__ARM_FEATURE_SVE)
  for (; i < n; i += svcntw()) {
    const svbool_t inside = svwhilelt_b32_u64(i, n);
    const svbool_t negative = svcmplt_n_s32(inside, svld1_s32(inside, mask + i), 0);
    svst1_f32(inside, out + i, svsel_f32(negative, svld1_f32(inside, take + i), svld1_f32(inside, keep + i)));
  }
#elif defined(__ARM_NEON)
  for (; i + 4 <= n; i += 4)
    vst1q_f32(out + i, vbslq_f32(vcltq_s32(vld1q_s32(mask + i), vdupq_n_s32(0)), vld1q_f32(take + i),
                                 vld1q_f32(keep + i)));
#elif defined(__SSE2__)
  for (; i + 4 <= n; i += 4) {
    const __m128i negative = _mm_srai_epi32(_mm_loadu_si128((const void *)(mask + i)), 31);
    _mm_storeu_si128((void *)(out + i),
                     _mm_or_si128(_mm_and_si128(negative, _mm_loadu_si128((const void *)(take + i))),
                                  _mm_andnot_si128(negative, _mm_loadu_si128((const void *)(keep + i)))));
  }
#elif defined(VECTOR_FACILITY)
  for (; i + 4 <= n; i += 4) {
    vec_xst(vec_sel(vec_xl(0, keep + i), vec_xl(0, take + i), vec_cmplt(vec_xl(0, mask + i), vec_splats(0))),
            0, out + i);
  }
#endif
  for (; i < n; ++i)
    out[i] = mask[i] < 0 ? take[i] : keep[i];
}

static void test_i8(size_t n) {
  int8_t *out = wc_alloc(n, sizeof *out);
  int8_t *keep = wc_alloc(n, sizeof *keep);
  int8_t *take = wc_alloc(n, sizeof *take);
  int8_t *mask = wc_alloc(n, sizeof *mask);
  wc_fill_i8(keep, n);
  wc_fill_i8(take, n);
  wc_fill_i8(mask, n);
  blend_i8(out, keep, take, mask, n);
  wc_output_i8("blend_i8", out, n);
  wc_free(out);
  wc_free(keep);
  wc_free(take);
  wc_free(mask);
}

static void test_f32(size_t n) {
  float *out = wc_alloc(n, sizeof *out);
  float *keep = wc_alloc(n, sizeof *keep);
  float *take = wc_alloc(n, sizeof *take);
  int32_t *mask = wc_alloc(n, sizeof *mask);
  wc_fill_f32(keep, n);
  wc_fill_f32(take, n);
  wc_fill_i32(mask, n);
  blend_f32(out, keep, take, mask, n);
  wc_output_f32("blend_f32", out, n);
  wc_free(out);
  wc_free(keep);
  wc_free(take);
  wc_free(mask);
}

int main(void) {
  WC_SWEEP(n, 1, 1280) {
    test_i8(n);
    test_f32(n);
  }
  return 0;
}
