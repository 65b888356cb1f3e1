// The twin of race.cu, with its barrier.
#include "launch.cuh"

__global__ void reverse(int *numbers) {
  __shared__ int tile[64];
  tile[threadIdx.x] = numbers[threadIdx.x];
  __syncthreads();
  numbers[threadIdx.x] = tile[63 - threadIdx.x];
}

int main() { return launch(reverse, 64); }
