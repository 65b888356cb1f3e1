// Loads the active lanes of an array: out[i] is from[i] where mask[i] is set, else `other`. The last few
// lanes are inactive and lie in the guard page, so a vectoriser that loads them anyway crashes.
#include <wrongcode/kernel.h>

template <typename T>
__attribute__((noinline)) void masked_load(T *out, const T *from, const uint8_t *mask, T other, size_t n) {
  for (size_t i = 0; i < n; ++i)
    out[i] = mask[i] ? from[i] : other;
}

// fp16 is held in uint16_t, so its type cannot choose the overloads: the caller names them.
template <typename T>
void test(const char *name, size_t n, void (*fill)(T *, size_t),
          void (*output)(const char *, const T *, size_t)) {
  const size_t readable = n - static_cast<size_t>(wc_range(0, 7)) % n;
  T *out = static_cast<T *>(wc_alloc(n, sizeof(T)));
  T *from = static_cast<T *>(wc_alloc(readable, sizeof(T)));
  uint8_t *mask = static_cast<uint8_t *>(wc_alloc(n, 1)); // starts all inactive
  T other;
  fill(&other, 1);
  fill(from, readable);
  for (size_t i = 0; i < readable; ++i)
    mask[i] = wc_random() & 1;
  masked_load(out, from, mask, other, n);
  output(name, out, n);
  wc_free(out);
  wc_free(from);
  wc_free(mask);
}

int main() {
  WC_SWEEP(n, 1, 1280) {
    test("loaded_i8", n, wc_fill_i8, wc_output_i8);
    test("loaded_i32", n, wc_fill_i32, wc_output_i32);
    test("loaded_i64", n, wc_fill_i64, wc_output_i64);
    test("loaded_f16", n, wc_fill_f16, wc_output_f16);
    test("loaded_f32", n, wc_fill_f32, wc_output_f32);
    test("loaded_f64", n, wc_fill_f64, wc_output_f64);
  }
}
