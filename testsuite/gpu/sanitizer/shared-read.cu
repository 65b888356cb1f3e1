// The last thread reads past a shared array.
// wrongcode: expect undefined-behavior out-of-bounds
#include "launch.cuh"

__global__ void shift(int *numbers) {
  __shared__ int tile[64];
  tile[threadIdx.x] = numbers[threadIdx.x];
  __syncthreads();
  numbers[threadIdx.x] = tile[threadIdx.x + numbers[1]]; // here
}

int main() { return launch(shift, 64); }
