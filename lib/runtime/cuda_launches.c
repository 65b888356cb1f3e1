// Linked into every CUDA kernel with --wrap. Few programs check whether a launch worked, and one that did not
// leaves results that say nothing of the compiler. lib/kernel/cuda.cpp reads what this prints.
#include <stddef.h>
#include <stdio.h>

typedef struct {
  unsigned x, y, z;
} Extent;

extern const char *cudaGetErrorString(int error) __attribute__((weak));

static int has_launched, launch_error, has_reported;

static int is_machines_trouble(int error) {
  enum {
    OUT_OF_MEMORY = 2,
    DRIVER_TOO_OLD = 35,
    DEVICE_BUSY = 46,
    NO_DEVICE = 100,
    NO_CODE_FOR_DEVICE = 209,
    PTX_TOO_NEW = 222,
    OUT_OF_RESOURCES = 701,
    COOPERATIVE_LAUNCH_TOO_LARGE = 720
  };
  return error == OUT_OF_MEMORY || error == DRIVER_TOO_OLD || error == DEVICE_BUSY || error == NO_DEVICE ||
         error == NO_CODE_FOR_DEVICE || error == PTX_TOO_NEW || error == OUT_OF_RESOURCES ||
         error == COOPERATIVE_LAUNCH_TOO_LARGE;
}

static void report(const char *what, int error) {
  if (!__atomic_exchange_n(&has_reported, 1, __ATOMIC_RELAXED))
    fprintf(stderr, "\nwrongcode-cuda: %s failed with error %d, %s\n", what, error,
            cudaGetErrorString ? cudaGetErrorString(error) : "");
}

static int after_allocation(int error) {
  if (is_machines_trouble(error))
    report("an allocation", error);
  return error;
}

static int after_launch(int error) {
  __atomic_store_n(error == 0 ? &has_launched : &launch_error, error == 0 ? 1 : error, __ATOMIC_RELAXED);
  if (is_machines_trouble(error))
    report("a launch", error);
  return error;
}

__attribute__((destructor)) static void at_end(void) {
  if (launch_error != 0 && !has_launched)
    report("every launch", launch_error);
}

// Weak, for each version of CUDA has only some of them. The names are also listed in lib/toolchain/nvcc.cpp.
#define WRAP(name, after, parameters, arguments)                                                             \
  extern int __real_##name parameters __attribute__((weak));                                                 \
  int __wrap_##name parameters { return after(__real_##name arguments); }
#define WRAP_LAUNCH(name)                                                                                    \
  WRAP(name, after_launch,                                                                                   \
       (const void *kernel, Extent grid, Extent block, void **values, size_t shared, void *stream),          \
       (kernel, grid, block, values, shared, stream))
#define WRAP_CONFIGURED_LAUNCH(name)                                                                         \
  WRAP(name, after_launch, (const void *config, const void *kernel, void **values), (config, kernel, values))

WRAP_LAUNCH(__cudaLaunchKernel)
WRAP_LAUNCH(__cudaLaunchKernel_ptsz)
WRAP_LAUNCH(cudaLaunchKernel)
WRAP_LAUNCH(cudaLaunchKernel_ptsz)
WRAP_LAUNCH(cudaLaunchCooperativeKernel)
WRAP_LAUNCH(cudaLaunchCooperativeKernel_ptsz)
WRAP_CONFIGURED_LAUNCH(cudaLaunchKernelExC)
WRAP_CONFIGURED_LAUNCH(cudaLaunchKernelExC_ptsz)
WRAP(cudaMalloc, after_allocation, (void **pointer, size_t size), (pointer, size))
WRAP(cudaMallocManaged, after_allocation, (void **pointer, size_t size, unsigned flags),
     (pointer, size, flags))
