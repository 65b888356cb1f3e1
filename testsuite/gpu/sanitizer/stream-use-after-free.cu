// A launch after the stream has freed its memory.
// wrongcode: expect undefined-behavior dangling-pointer
#include <stdio.h>

__global__ void set(int *number) {
  *number = 1; // here
}

int main() {
  int *number;
  cudaMallocAsync(&number, sizeof(int), 0);
  cudaFreeAsync(number, 0);
  set<<<1, 1>>>(number);
  printf("%d\n", cudaDeviceSynchronize());
}
