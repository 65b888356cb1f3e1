// One thread too many writes.
// wrongcode: expect undefined-behavior out-of-bounds
#include "launch.cuh"

__global__ void twice(int *numbers) {
  numbers[threadIdx.x] = 2 * threadIdx.x; // here
}

int main() { return launch(twice, 65); }
