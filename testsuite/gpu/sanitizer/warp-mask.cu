// One thread that calls __syncwarp is not in its mask.
// wrongcode: expect undefined-behavior divergent-barrier
#include "launch.cuh"

__global__ void wait(int *numbers) {
  if (threadIdx.x <= 16)
    __syncwarp(0xffff); // here
  numbers[threadIdx.x] += 1;
}

int main() { return launch(wait, 32); }
