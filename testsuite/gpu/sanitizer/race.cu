// No barrier parts the writes from the reads.
// wrongcode: expect undefined-behavior data-race
#include "launch.cuh"

__global__ void reverse(int *numbers) {
  __shared__ int tile[64];
  tile[threadIdx.x] = numbers[threadIdx.x]; // here
  numbers[threadIdx.x] = tile[63 - threadIdx.x];
}

int main() { return launch(reverse, 64); }
