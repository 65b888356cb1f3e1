// Loads the active lanes of an array with the target's masked load: out[i] is from[i] where mask[i] is
// negative, else `other`. Only `readable` elements come before the guard page; later lanes are inactive.
// Only AVX-512, SVE and, for floats, AVX2 have one. Elsewhere it is a whole load and a blend, stopping short of
// the guard page. The scalar loops take what is left.
#include "../intrinsics.h"

#include <wrongcode/kernel.h>

static void load_f16(uint16_t *out, const uint16_t *from, const int16_t *mask, uint16_t other,
                     size_t readable, size_t n) {
  size_t i = 0;
#if defined(__AVX512BW__)
  for (; i < readable && i + 32 <= n; i += 32) {
    const __mmask32 active = _mm512_movepi16_mask(_mm512_loadu_si512(mask + i));
    _mm512_storeu_si512(out + i, _mm512_mask_loadu_epi16(_mm512_set1_epi16((short)other), active, from + i));
  }
#elif defined(__AVX2__)
  for (; i + 16 <= readable; i += 16) {
    const __m256i active = _mm256_srai_epi16(_mm256_loadu_si256((const void *)(mask + i)), 15);
    const __m256i loaded = _mm256_loadu_si256((const void *)(from + i));
    _mm256_storeu_si256((void *)(out + i),
                        _mm256_blendv_epi8(_mm256_set1_epi16((short)other), loaded, active));
  }
#elif defined(__ARM_FEATURE_SVE)
  for (; i < readable; i += svcnth()) {
    const svbool_t inside = svwhilelt_b16_u64(i, n);
    const svbool_t active = svcmplt_n_s16(inside, svld1_s16(inside, mask + i), 0);
    svst1_u16(inside, out + i, svsel_u16(active, svld1_u16(active, from + i), svdup_n_u16(other)));
  }
#elif defined(__ARM_NEON)
  for (; i + 8 <= readable; i += 8)
    vst1q_u16(out + i, vbslq_u16(vcltq_s16(vld1q_s16(mask + i), vdupq_n_s16(0)), vld1q_u16(from + i),
                                 vdupq_n_u16(other)));
#elif defined(__SSE2__)
  for (; i + 8 <= readable; i += 8) {
    const __m128i negative = _mm_srai_epi16(_mm_loadu_si128((const void *)(mask + i)), 15);
    _mm_storeu_si128((void *)(out + i),
                     _mm_or_si128(_mm_and_si128(negative, _mm_loadu_si128((const void *)(from + i))),
                                  _mm_andnot_si128(negative, _mm_set1_epi16((short)other))));
  }
#elif defined(VECTOR_FACILITY)
  for (; i + 8 <= readable; i += 8) {
    vec_xst(vec_sel(vec_splats(other), vec_xl(0, from + i),
                    vec_cmplt(vec_xl(0, mask + i), vec_splats((int16_t)0))),
            0, out + i);
  }
#endif
  for (; i < n; ++i)
    out[i] = i < readable && mask[i] < 0 ? from[i] : other;
}

static void load_f32(float *out, const float *from, const int32_t *mask, float other, size_t readable,
                     size_t n) {
  size_t i = 0;
#if defined(__AVX512F__)
  for (; i < readable && i + 16 <= n; i += 16) {
    const __mmask16 active = _mm512_cmplt_epi32_mask(_mm512_loadu_si512(mask + i), _mm512_setzero_si512());
    _mm512_storeu_ps(out + i, _mm512_mask_loadu_ps(_mm512_set1_ps(other), active, from + i));
  }
#elif defined(__AVX2__)
  for (; i < readable && i + 8 <= n; i += 8) {
    const __m256i active = _mm256_loadu_si256((const void *)(mask + i));
    const __m256 loaded = _mm256_maskload_ps(from + i, active);
    _mm256_storeu_ps(out + i, _mm256_blendv_ps(_mm256_set1_ps(other), loaded, _mm256_castsi256_ps(active)));
  }
#elif defined(__ARM_FEATURE_SVE)
  for (; i < readable; i += svcntw()) {
    const svbool_t inside = svwhilelt_b32_u64(i, n);
    const svbool_t active = svcmplt_n_s32(inside, svld1_s32(inside, mask + i), 0);
    svst1_f32(inside, out + i, svsel_f32(active, svld1_f32(active, from + i), svdup_n_f32(other)));
  }
#elif defined(__ARM_NEON)
  for (; i + 4 <= readable; i += 4)
    vst1q_f32(out + i, vbslq_f32(vcltq_s32(vld1q_s32(mask + i), vdupq_n_s32(0)), vld1q_f32(from + i),
                                 vdupq_n_f32(other)));
#elif defined(__SSE2__)
  for (; i + 4 <= readable; i += 4) {
    const __m128i negative = _mm_srai_epi32(_mm_loadu_si128((const void *)(mask + i)), 31);
    _mm_storeu_si128((void *)(out + i),
                     _mm_or_si128(_mm_and_si128(negative, _mm_loadu_si128((const void *)(from + i))),
                                  _mm_andnot_si128(negative, _mm_castps_si128(_mm_set1_ps(other)))));
  }
#elif defined(VECTOR_FACILITY)
  for (; i + 4 <= readable; i += 4) {
    vec_xst(vec_sel(vec_splats(other), vec_xl(0, from + i), vec_cmplt(vec_xl(0, mask + i), vec_splats(0))), 0,
            out + i);
  }
#endif
  for (; i < n; ++i)
    out[i] = i < readable && mask[i] < 0 ? from[i] : other;
}

static void test_f16(size_t readable, size_t n) {
  uint16_t *out = wc_alloc(n, sizeof *out);
  uint16_t *from = wc_alloc(readable, sizeof *from);
  int16_t *mask = wc_alloc(n, sizeof *mask);
  uint16_t other;
  wc_fill_f16(&other, 1);
  wc_fill_f16(from, readable);
  wc_fill_i16(mask, readable);
  load_f16(out, from, mask, other, readable, n);
  wc_output_f16("loaded_f16", out, n);
  wc_free(out);
  wc_free(from);
  wc_free(mask);
}

static void test_f32(size_t readable, size_t n) {
  float *out = wc_alloc(n, sizeof *out);
  float *from = wc_alloc(readable, sizeof *from);
  int32_t *mask = wc_alloc(n, sizeof *mask);
  float other;
  wc_fill_f32(&other, 1);
  wc_fill_f32(from, readable);
  wc_fill_i32(mask, readable);
  load_f32(out, from, mask, other, readable, n);
  wc_output_f32("loaded_f32", out, n);
  wc_free(out);
  wc_free(from);
  wc_free(mask);
}

int main(void) {
  WC_SWEEP(n, 1, 1280) {
    const size_t readable = n - (size_t)wc_range(0, 7) % n;
    test_f16(readable, n);
    test_f32(readable, n);
  }
  return 0;
}
