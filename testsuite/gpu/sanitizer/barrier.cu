// Half of a warp waits at another barrier.
// wrongcode: expect undefined-behavior divergent-barrier
#include "launch.cuh"

__global__ void wait(int *numbers) {
  if (threadIdx.x < 16) {
    __syncthreads(); // here
    numbers[threadIdx.x] += 1;
  } else {
    numbers[threadIdx.x] += 2;
    __syncwarp();
  }
}

int main() { return launch(wait, 32); }
