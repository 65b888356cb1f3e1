// The threads of a warp need not run in step.
// wrongcode: expect undefined-behavior data-race
#include "launch.cuh"

__global__ void reverse(int *numbers) {
  __shared__ int tile[32];
  tile[threadIdx.x] = numbers[threadIdx.x]; // here
  numbers[threadIdx.x] = tile[31 - threadIdx.x];
}

int main() { return launch(reverse, 32); }
