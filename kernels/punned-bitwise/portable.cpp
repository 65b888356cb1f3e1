// ANDs the bits of two arrays, 64 at a time whatever the element type, and the tail one by one.
// The bits move through memcpy, which may read and write any type.
#include <string.h>
#include <wrongcode/kernel.h>

template <typename Word> void and_word(void *out, const void *left, const void *right) {
  Word x, y;
  memcpy(&x, left, sizeof x);
  memcpy(&y, right, sizeof y);
  x &= y;
  memcpy(out, &x, sizeof x);
}

template <typename T, typename Bits>
__attribute__((noinline)) void bitwise_and(T *out, const T *left, const T *right, size_t n) {
  constexpr size_t kLanes = sizeof(uint64_t) / sizeof(T);
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes)
    and_word<uint64_t>(out + i, left + i, right + i);
  for (; i < n; ++i)
    and_word<Bits>(out + i, left + i, right + i);
}

template <typename T> T *random_array(size_t n) {
  T *values = static_cast<T *>(wc_alloc(n, sizeof(T)));
  wc_fill(values, n);
  return values;
}

template <typename T, typename Bits> void test(const char *name, size_t n) {
  T *out = static_cast<T *>(wc_alloc(n, sizeof(T)));
  T *left = random_array<T>(n);
  T *right = random_array<T>(n);
  bitwise_and<T, Bits>(out, left, right, n);
  wc_output(name, out, n);
  wc_free(out);
  wc_free(left);
  wc_free(right);
}

int main() {
  WC_SWEEP(n, 1, 1280) {
    test<int8_t, uint8_t>("and_i8", n);
    test<int16_t, uint16_t>("and_i16", n);
    test<int32_t, uint32_t>("and_i32", n);
    test<int64_t, uint64_t>("and_i64", n);
    test<float, uint32_t>("and_f32", n);
    test<double, uint64_t>("and_f64", n);
  }
}
