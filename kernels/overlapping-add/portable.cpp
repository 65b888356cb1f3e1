// Adds one view of a buffer into another view of the same buffer, element by element. The views may
// overlap, so a vectoriser has to check their distance at run time. The integers are unsigned, and wrap.
#include <wrongcode/kernel.h>

template <typename T> __attribute__((noinline)) void add_into(T *into, const T *from, size_t n) {
  for (size_t i = 0; i < n; ++i)
    into[i] = static_cast<T>(into[i] + from[i]);
}

template <typename T> void test(const char *name, size_t n) {
  // Up to a little more than one 512-bit vector apart.
  const size_t distance = static_cast<size_t>(wc_range(1, 64 / sizeof(T) + 2));
  T *buffer = static_cast<T *>(wc_alloc(n + distance, sizeof(T)));
  wc_fill(buffer, n + distance);
  add_into(buffer, buffer + distance, n); // reads ahead of its writes
  add_into(buffer + distance, buffer, n); // reads what it has just written
  add_into(buffer, buffer, n);
  wc_output(name, buffer, n + distance);
  wc_free(buffer);
}

int main() {
  WC_SWEEP(n, 1, 1280) {
    test<uint8_t>("sum_u8", n);
    test<uint16_t>("sum_u16", n);
    test<uint32_t>("sum_u32", n);
    test<uint64_t>("sum_u64", n);
    test<float>("sum_f32", n);
    test<double>("sum_f64", n);
  }
}
