// Optional helpers for kernels, in C99 or C++11 and later: opaque inputs, buffers that end at a guard
// page, size sweeps and typed outputs. docs/kernel-h.md is the reference. Include this header, not its
// parts. Names that start with wc_impl or WC_IMPL are private.
#ifndef WC_IMPL_KERNEL_H
#define WC_IMPL_KERNEL_H

// Every cell compiles this, so it takes malloc, memcpy and the like as builtins, without their headers.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

// Not `#pragma GCC system_header`: that would hide the parts from dependency lists.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattributes" // inline with noinline
#pragma GCC diagnostic ignored "-Wunused-function"
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wzero-as-null-pointer-constant"
#endif

#include "kernel_base.h"
#include "kernel_buffers.h"
#include "kernel_inputs.h"
#include "kernel_outputs.h"
#include "kernel_sweeps.h"

#pragma GCC diagnostic pop

#endif
