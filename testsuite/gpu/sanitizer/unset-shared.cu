// Half of a shared array is never written.
// wrongcode: expect undefined-behavior uninitialized-read
#include "launch.cuh"

__global__ void last(int *numbers) {
  __shared__ int tile[64];
  tile[threadIdx.x] = numbers[threadIdx.x];
  __syncthreads();
  numbers[threadIdx.x] = tile[threadIdx.x + 32]; // here
}

int main() { return launch(last, 32); }
