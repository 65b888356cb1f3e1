// Adds a buffer into itself, one element further on, which gives its running sum.
//
// Deliberately wrong: `restrict` promises that the two views do not overlap, and they do. The compiler may
// then load several elements before it stores any. The fix is to drop `restrict`, as in portable.cpp.
//
// wrongcode: expect undefined-behavior restrict-overlap
#include <wrongcode/kernel.h>

enum { kLargest = 64 };

__attribute__((noinline)) void add_into(int32_t *restrict into, const int32_t *restrict from, size_t n) {
  for (size_t i = 0; i < n; ++i)
    into[i] += from[i];
}

int main(void) {
  WC_SWEEP(n, 1, kLargest) {
    int32_t buffer[kLargest + 1];
    for (size_t i = 0; i <= n; ++i)
      buffer[i] = (int32_t)wc_range(1, 9);
    add_into(wc_opaque(buffer + 1), buffer, n);
    wc_output_i32("sum", buffer, n + 1);
  }
  return 0;
}
