// Part of <wrongcode/kernel.h>: size sweeps within one process.
#ifndef WC_IMPL_KERNEL_SWEEPS_H
#define WC_IMPL_KERNEL_SWEEPS_H

#include "kernel_inputs.h"

// Runs the next statement with `size_t n` at the sizes from `first` to `last` where vector loops and their
// tails change shape.
#define WC_SWEEP(n, first, last) WC_IMPL_SWEEP(n, wc_impl_sweep_##n, first, last, 0)

// Likewise, at every size.
#define WC_SWEEP_ALL(n, first, last) WC_IMPL_SWEEP(n, wc_impl_sweep_##n, first, last, 1)

// The outer loop runs once. Its cleanup ends the sweep after a break, a return or an exception too.
#define WC_IMPL_SWEEP(n, sweep, first, last, all)                                                            \
  for (struct wc_impl_sweep sweep                                                                            \
       __attribute__((cleanup(wc_impl_end_sweep))) = wc_impl_begin_sweep((first), (last), all);              \
       !sweep.done; sweep.done = 1)                                                                          \
    for (size_t n __attribute__((unused)) = wc_impl_visit(&sweep); !sweep.done; n = wc_impl_advance(&sweep))

struct wc_impl_sweep {
  size_t size;
  size_t last;
  size_t outer_size;
  int all;
  int done;
};

WC_IMPL_HELPER struct wc_impl_sweep wc_impl_begin_sweep(size_t first, size_t last, int all) {
  struct wc_impl_sweep sweep = {first, last, wc_impl.sweep_size, all, first > last};
  ++wc_impl.sweep_depth;
  return sweep;
}

WC_IMPL_HELPER void wc_impl_end_sweep(struct wc_impl_sweep *sweep) {
  --wc_impl.sweep_depth;
  wc_impl.sweep_size = sweep->outer_size;
}

// Reseeds, so that the inputs at one size do not depend on which sizes came before.
WC_IMPL_HELPER size_t wc_impl_visit(const struct wc_impl_sweep *sweep) {
  volatile size_t hidden = sweep->size;
  wc_impl.sweep_size = sweep->size;
  wc_impl.generator = wc_impl_mix(wc_impl_mix(wc_impl.seed) + sweep->size + 1);
  return hidden;
}

// Every size to 65, then those within one of 96, 128, 192, 256, 384, 512 and so on.
WC_IMPL_HELPER size_t wc_impl_size_after(size_t size) {
  size_t half_power;
  if (size <= 64)
    return size + 1;
  for (half_power = 32; half_power <= SIZE_MAX / 4; half_power *= 2) {
    const size_t multiple = size <= 3 * half_power ? 3 * half_power : 4 * half_power;
    if (size <= multiple)
      return size + 1 < multiple ? multiple - 1 : size + 1;
  }
  return SIZE_MAX;
}

WC_IMPL_HELPER size_t wc_impl_advance(struct wc_impl_sweep *sweep) {
  size_t next;
  if (sweep->size == sweep->last) {
    sweep->done = 1;
    return 0;
  }
  next = sweep->all ? sweep->size + 1 : wc_impl_size_after(sweep->size);
  sweep->size = next < sweep->last ? next : sweep->last;
  return wc_impl_visit(sweep);
}

#endif
