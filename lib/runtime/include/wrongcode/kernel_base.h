// Part of <wrongcode/kernel.h>: the program's shared state, element types, and wc_opaque.
#ifndef WC_IMPL_KERNEL_BASE_H
#define WC_IMPL_KERNEL_BASE_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// `inline` drops an unused helper even at -O0. A used one is never optimised: that saves build time, and
// keeps it from being miscompiled or counted in a bisection. It must not be `cold`, for GCC then takes the
// caller's loops for cold too, and does not vectorise them.
#ifdef __clang__
#define WC_IMPL_HELPER static inline __attribute__((noinline, optnone))
#else
#define WC_IMPL_HELPER static inline __attribute__((noinline, optimize("O0")))
#endif

// For what runs once per element: a call is slow under QEMU.
#define WC_IMPL_STEP static inline __attribute__((always_inline))

// Where a number of `bytes` bytes keeps the one that stands for 256 to the power of `index`.
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define WC_IMPL_BYTE_AT(index, bytes) ((bytes) - 1 - (index))
#else
#define WC_IMPL_BYTE_AT(index, bytes) (index)
#endif

struct wc_impl_tolerance;

struct wc_impl_state {
  uint64_t seed;
  uint64_t generator;
  size_t sweep_depth;
  size_t sweep_size;
  struct wc_impl_tolerance *tolerances;
};

// Weak, so that all translation units of a program share one.
#ifdef __cplusplus
extern "C" {
#endif
extern struct wc_impl_state wc_impl;
__attribute__((weak)) struct wc_impl_state wc_impl = {0, 0, 0, 0, NULL};
#ifdef __cplusplus
}
#endif

WC_IMPL_HELPER __attribute__((noreturn)) void wc_impl_fail(const char *message, const char *detail) {
  fflush(stdout);
  fprintf(stderr, "wrongcode/kernel.h: %s%s\n", message, detail);
  __builtin_abort();
}

// An element type is its kind plus its size in bytes.
enum { WC_IMPL_SIGNED = 0x10, WC_IMPL_UNSIGNED = 0x20, WC_IMPL_FLOAT = 0x40, WC_IMPL_BYTES = 0x0f };

#define WC_IMPL_NAMED_TYPES(X)                                                                               \
  X(i8, int8_t, WC_IMPL_SIGNED)                                                                              \
  X(u8, uint8_t, WC_IMPL_UNSIGNED)                                                                           \
  X(i16, int16_t, WC_IMPL_SIGNED)                                                                            \
  X(u16, uint16_t, WC_IMPL_UNSIGNED)                                                                         \
  X(i32, int32_t, WC_IMPL_SIGNED)                                                                            \
  X(u32, uint32_t, WC_IMPL_UNSIGNED)                                                                         \
  X(i64, int64_t, WC_IMPL_SIGNED)                                                                            \
  X(u64, uint64_t, WC_IMPL_UNSIGNED)                                                                         \
  X(f16, uint16_t, WC_IMPL_FLOAT)                                                                            \
  X(f32, float, WC_IMPL_FLOAT)                                                                               \
  X(f64, double, WC_IMPL_FLOAT)

// What wc_fill and wc_output take. Plain char is left out, for its sign depends on the target.
#define WC_IMPL_OVERLOADED_TYPES(X)                                                                          \
  X(signed char, WC_IMPL_SIGNED)                                                                             \
  X(unsigned char, WC_IMPL_UNSIGNED)                                                                         \
  X(short, WC_IMPL_SIGNED)                                                                                   \
  X(unsigned short, WC_IMPL_UNSIGNED)                                                                        \
  X(int, WC_IMPL_SIGNED)                                                                                     \
  X(unsigned, WC_IMPL_UNSIGNED)                                                                              \
  X(long, WC_IMPL_SIGNED)                                                                                    \
  X(unsigned long, WC_IMPL_UNSIGNED)                                                                         \
  X(long long, WC_IMPL_SIGNED)                                                                               \
  X(unsigned long long, WC_IMPL_UNSIGNED)                                                                    \
  X(float, WC_IMPL_FLOAT)                                                                                    \
  X(double, WC_IMPL_FLOAT)

#if !defined(__cplusplus) && __STDC_VERSION__ >= 201112L
#define WC_IMPL_ASSOCIATION(T, kind) , T : kind + sizeof(T)
#define WC_IMPL_TYPE_AT(pointer) _Generic(*(pointer)WC_IMPL_OVERLOADED_TYPES(WC_IMPL_ASSOCIATION))
#endif

static inline void *wc_impl_identity(void *pointer) { return pointer; }

// The callee is unknown even under -flto, so it may have changed or kept whatever `pointer` reaches.
WC_IMPL_HELPER void *wc_impl_hide(void *pointer) {
  void *(*volatile identity)(void *) = wc_impl_identity;
  return identity(pointer);
}

// wc_opaque(value): the same number or pointer, of the same type, of which the optimiser knows nothing.
#ifdef __cplusplus
extern "C++" {
template <typename T> static inline T wc_opaque(T value) { return *static_cast<T *>(wc_impl_hide(&value)); }
}
#else
// The comma drops qualifiers, and turns an array into a pointer.
#define WC_IMPL_VALUE_TYPE(value) __typeof__((void)0, (value))
#define wc_opaque(value) (*(WC_IMPL_VALUE_TYPE(value) *)wc_impl_hide(&(WC_IMPL_VALUE_TYPE(value)){(value)}))
#endif

#endif
