// Blends two arrays lane by lane: out[i] is take[i] where the low bit of mask[i] is set, else keep[i].
// A vectoriser turns the branch into masked loads and a blend.
#include <wrongcode/kernel.h>

template <typename T, typename Mask>
__attribute__((noinline)) void blend(T *out, const T *keep, const T *take, const Mask *mask, size_t n) {
  for (size_t i = 0; i < n; ++i) {
    if (mask[i] & 1)
      out[i] = take[i];
    else
      out[i] = keep[i];
  }
}

template <typename T> T *random_array(size_t n) {
  T *values = static_cast<T *>(wc_alloc(n, sizeof(T)));
  wc_fill(values, n);
  return values;
}

template <typename T, typename Mask> void test(const char *name, size_t n) {
  T *out = static_cast<T *>(wc_alloc(n, sizeof(T)));
  T *keep = random_array<T>(n);
  T *take = random_array<T>(n);
  Mask *mask = random_array<Mask>(n);
  blend(out, keep, take, mask, n);
  wc_output(name, out, n);
  wc_free(out);
  wc_free(keep);
  wc_free(take);
  wc_free(mask);
}

int main() {
  WC_SWEEP(n, 1, 1280) {
    test<int8_t, int8_t>("blend_i8", n);
    test<int16_t, int16_t>("blend_i16", n);
    test<int32_t, int32_t>("blend_i32", n);
    test<int64_t, int64_t>("blend_i64", n);
    test<float, int32_t>("blend_f32", n);
    test<double, int64_t>("blend_f64", n);
  }
}
