// Part of <wrongcode/kernel.h>: seeded inputs that are the same on every target.
#ifndef WC_IMPL_KERNEL_INPUTS_H
#define WC_IMPL_KERNEL_INPUTS_H

#include "kernel_base.h"

// The generator is SplitMix64: a counter passed through this function.
WC_IMPL_STEP uint64_t wc_impl_mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

WC_IMPL_STEP uint64_t wc_impl_next(void) {
  return wc_impl_mix(wc_impl.generator += UINT64_C(0x9e3779b97f4a7c15));
}

// Restarts the generator. A program starts with seed 0.
static inline void wc_seed(uint64_t seed) { wc_impl.seed = wc_impl.generator = seed; }

// Returns 64 random bits.
WC_IMPL_HELPER uint64_t wc_random(void) {
  volatile uint64_t hidden = wc_impl_next();
  return hidden;
}

// Returns a value from `low` to `high`, both included.
WC_IMPL_HELPER int64_t wc_range(int64_t low, int64_t high) {
  const uint64_t choices = (uint64_t)high - (uint64_t)low + 1; // 0 stands for all 2^64
  const uint64_t bits = wc_random();
  volatile int64_t hidden = (int64_t)((uint64_t)low + (choices ? bits % choices : bits));
  if (low > high)
    wc_impl_fail("wc_range: low is above high", "");
  return hidden;
}

// Encodes a random multiple of 1/8 from -8 to 8 with integers alone, so that no flag can change it.
WC_IMPL_STEP uint64_t wc_impl_random_float(size_t bytes) {
  const int fraction_bits = bytes == 2 ? 10 : bytes == 4 ? 23 : 52;
  const int bias = bytes == 2 ? 15 : bytes == 4 ? 127 : 1023;
  const int eighths = (int)(wc_impl_next() % 129) - 64;
  const uint64_t sign = eighths < 0 ? UINT64_C(1) << (8 * bytes - 1) : 0;
  const uint64_t magnitude = (uint64_t)(eighths < 0 ? -eighths : eighths);
  int top;
  if (magnitude == 0)
    return 0;
  top = 63 - __builtin_clzll(magnitude);
  return sign | (uint64_t)(bias + top - 3) << fraction_bits |
         (magnitude ^ UINT64_C(1) << top) << (fraction_bits - top);
}

// Stores bytes. In C, a memcpy from `bits` would give allocated memory the type uint64_t.
WC_IMPL_HELPER void wc_impl_fill(void *values, size_t count, size_t type) {
  const size_t bytes = type & WC_IMPL_BYTES;
  unsigned char *at = (unsigned char *)values;
  size_t byte;
  for (; count > 0; --count, at += bytes) {
    uint64_t bits = type & WC_IMPL_FLOAT ? wc_impl_random_float(bytes) : wc_impl_next();
    for (byte = 0; byte < bytes; ++byte, bits >>= 8)
      at[WC_IMPL_BYTE_AT(byte, bytes)] = (unsigned char)bits;
  }
  wc_impl_hide(values);
}

// wc_fill_i8(values, count) to wc_fill_f64(values, count).
#define WC_IMPL_DEFINE_FILL(suffix, T, kind)                                                                 \
  static inline void wc_fill_##suffix(T *values, size_t count) {                                             \
    wc_impl_fill(values, count, kind + sizeof(T));                                                           \
  }
WC_IMPL_NAMED_TYPES(WC_IMPL_DEFINE_FILL)

// wc_fill(values, count) takes the type from the pointer.
#ifdef __cplusplus
#define WC_IMPL_OVERLOAD_FILL(T, kind)                                                                       \
  static inline void wc_fill(T *values, size_t count) { wc_impl_fill(values, count, kind + sizeof(T)); }
extern "C++" {
WC_IMPL_OVERLOADED_TYPES(WC_IMPL_OVERLOAD_FILL)
}
#elif defined(WC_IMPL_TYPE_AT)
#define wc_fill(values, count) wc_impl_fill((values), (count), WC_IMPL_TYPE_AT(values))
#endif

#endif
