// Takes the dot product of two arrays in blocks of eight lanes, with masked loads for the tail.
//
// Deliberately wrong: the load leaves an inactive lane unset, and the sum uses it as though it were zero.
// The fix is to give inactive lanes a value, as `other` does in portable.cpp.
//
// wrongcode: expect undefined-behavior uninitialized-read
#include <wrongcode/kernel.h>

enum { kLanes = 8, kLargest = 64 };

static float masked_load(const float *from, size_t i, size_t n) {
  float lane;
  if (i < n)
    lane = from[i];
  return lane;
}

__attribute__((noinline)) float dot(const float *left, const float *right, size_t n) {
  float sum = 0;
  for (size_t block = 0; block < n; block += kLanes)
    for (size_t i = block; i < block + kLanes; ++i) {
      const float x = masked_load(left, i, n);
      const float y = masked_load(right, i, n);
      sum += x * y;
    }
  return sum;
}

int main(void) {
  WC_SWEEP(n, 1, kLargest) {
    float left[kLargest], right[kLargest];
    wc_fill_f32(left, kLargest);
    wc_fill_f32(right, kLargest);
    const float sum = dot(left, right, n);
    wc_output_f32("dot", &sum, 1);
  }
  return 0;
}
