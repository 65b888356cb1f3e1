// Part of <wrongcode/kernel.h>: buffers that end at a guard page.
#ifndef WC_IMPL_KERNEL_BUFFERS_H
#define WC_IMPL_KERNEL_BUFFERS_H

#include "kernel_base.h"

#include <sys/mman.h>

#ifdef MAP_ANONYMOUS
#define WC_IMPL_ANONYMOUS MAP_ANONYMOUS
#else
#define WC_IMPL_ANONYMOUS 0x20 // Strict ISO C hides the name; this is Linux's value on every target.
#endif

// A multiple of every target's page size. Asking would take <unistd.h>, whose names clash with kernels'.
#define WC_IMPL_GRANULE ((size_t)65536)

struct wc_impl_mapping {
  void *base;
  size_t length;
};

// A buffer's mapping is noted at the last 4 KiB boundary before it that leaves room: usually on a page that
// is touched anyway, and out of reach of a small underrun.
WC_IMPL_HELPER void *wc_impl_note_of(void *buffer) {
  char *const before = (char *)buffer - sizeof(struct wc_impl_mapping);
  return before - (uintptr_t)before % 4096;
}

// Returns `count` zeroed elements of `size` bytes. Touching the byte after the last one faults.
WC_IMPL_HELPER void *wc_alloc(size_t count, size_t size) {
  struct wc_impl_mapping mapping;
  size_t bytes, usable;
  char *start, *buffer;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
    wc_impl_fail("wc_alloc: the buffer is too large", "");
  usable = (bytes + sizeof mapping + WC_IMPL_GRANULE - 1) / WC_IMPL_GRANULE * WC_IMPL_GRANULE;
  mapping.length = usable + 2 * WC_IMPL_GRANULE; // one to align, one to guard
  mapping.base = mmap(NULL, mapping.length, PROT_NONE, MAP_PRIVATE | WC_IMPL_ANONYMOUS, -1, 0);
  if (mapping.base == MAP_FAILED)
    wc_impl_fail("wc_alloc: out of memory", "");
  start = (char *)mapping.base + (WC_IMPL_GRANULE - (uintptr_t)mapping.base % WC_IMPL_GRANULE);
  if (mprotect(start, usable, PROT_READ | PROT_WRITE) != 0)
    wc_impl_fail("wc_alloc: out of memory", "");
  buffer = start + (usable - bytes);
  __builtin_memcpy(wc_impl_note_of(buffer), &mapping, sizeof mapping);
  return buffer;
}

// Releases a buffer from wc_alloc. A null pointer is ignored.
WC_IMPL_HELPER void wc_free(void *buffer) {
  struct wc_impl_mapping mapping;
  if (!buffer)
    return;
  __builtin_memcpy(&mapping, wc_impl_note_of(buffer), sizeof mapping);
  munmap(mapping.base, mapping.length);
}

#endif
