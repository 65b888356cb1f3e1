// Says whether a kernel that is built with these flags runs here, and on what. With an argument it only names
// the GPU: code for another architecture needs the driver to compile PTX, which one older than the toolkit refuses.
#include <stdio.h>

__device__ int mark;

__global__ void set_mark() { mark = 1; }

int main(int argc, char **) {
  const bool launches = argc == 1;
  cudaDeviceProp device;
  int seen = 0;
  cudaError_t error = cudaGetDeviceProperties(&device, 0);
  if (error == cudaSuccess && launches) {
    set_mark<<<1, 1>>>();
    error = cudaGetLastError();
  }
  if (error == cudaSuccess && launches)
    error = cudaMemcpyFromSymbol(&seen, mark, sizeof seen);
  if (error == cudaSuccess && (seen == 1 || !launches))
    printf("gpu sm_%d%d %s\n", device.major, device.minor, device.name);
  else
    printf("no-gpu %s\n", error == cudaSuccess ? "a kernel had no effect" : cudaGetErrorString(error));
}
