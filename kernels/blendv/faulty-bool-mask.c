// Blends two arrays without a branch: out[i] is take[i] where mask[i] is true, else keep[i].
//
// Deliberately wrong: the mask holds the 0x00 and 0xFF bytes of a vector comparison, and is read as bool,
// which may hold only 0 or 1. The fix is to read the bytes as uint8_t and compare them with zero.
//
// wrongcode: expect undefined-behavior invalid-bool
#include <stdbool.h>
#include <string.h>
#include <wrongcode/kernel.h>

enum { kLargest = 64 };

__attribute__((noinline)) void blend(uint16_t *out, const uint16_t *keep, const uint16_t *take,
                                     const bool *mask, size_t n) {
  for (size_t i = 0; i < n; ++i)
    out[i] = (uint16_t)(mask[i] * take[i] + (1 - mask[i]) * keep[i]);
}

int main(void) {
  WC_SWEEP(n, 1, kLargest) {
    uint16_t out[kLargest], keep[kLargest], take[kLargest];
    uint8_t greater[kLargest];
    bool mask[kLargest];
    wc_fill_u16(keep, n);
    wc_fill_u16(take, n);
    for (size_t i = 0; i < n; ++i)
      greater[i] = take[i] > keep[i] ? 0xFF : 0x00;
    memcpy(mask, greater, n);
    blend(out, keep, take, mask, n);
    wc_output_u16("out", out, n);
  }
  return 0;
}
