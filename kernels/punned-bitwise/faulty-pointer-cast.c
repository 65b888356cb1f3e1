// ANDs two arrays of 32-bit lanes, 64 bits at a time.
//
// Deliberately wrong: it reads int32_t lanes through a pointer to int64_t. The compiler may assume that
// the two types never share memory, and so drop or delay the stores to the lanes. The fix is memcpy, as
// in portable.cpp.
//
// wrongcode: expect undefined-behavior strict-aliasing
#include <string.h>
#include <wrongcode/kernel.h>

enum { kLanes = 8, kWords = 4, kLargest = 64 };

struct Pack {
  __attribute__((aligned(8))) int32_t lane[kLanes];
};

static void load(struct Pack *pack, const int32_t *from) {
  for (size_t i = 0; i < kLanes; ++i)
    pack->lane[i] = from[i];
}

static void store_and(int32_t *out, const int32_t *left, const int32_t *right) {
  const int64_t *x = (const int64_t *)left;
  const int64_t *y = (const int64_t *)right;
  int64_t words[kWords];
  for (size_t i = 0; i < kWords; ++i)
    words[i] = x[i] & y[i];
  memcpy(out, words, sizeof words);
}

__attribute__((noinline)) void bitwise_and(int32_t *out, const int32_t *left, const int32_t *right,
                                           size_t n) {
  struct Pack x = {{0}}, y = {{0}};
  size_t at = 0;
  for (; at + kLanes <= n; at += kLanes) {
    load(&x, left + at);
    load(&y, right + at);
    store_and(out + at, x.lane, y.lane);
  }
  for (; at < n; ++at)
    out[at] = left[at] & right[at];
}

int main(void) {
  WC_SWEEP(n, 1, kLargest) {
    int32_t out[kLargest], left[kLargest], right[kLargest];
    wc_fill_i32(left, n);
    wc_fill_i32(right, n);
    bitwise_and(out, left, right, n);
    wc_output_i32("out", out, n);
  }
  return 0;
}
