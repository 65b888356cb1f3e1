// A launch on memory that the host has freed.
// wrongcode: expect undefined-behavior dangling-pointer
#include <stdio.h>

__global__ void set(int *number) {
  *number = 1; // here
}

int main() {
  int *kept, *freed;
  cudaMalloc(&kept, sizeof(int));
  cudaMalloc(&freed, sizeof(int));
  cudaFree(freed);
  set<<<1, 1>>>(freed);
  printf("%d\n", cudaDeviceSynchronize());
}
