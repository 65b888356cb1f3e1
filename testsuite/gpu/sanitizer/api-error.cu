// A call of the runtime fails, as the program expects. That is no fault, and must not hide the one after it.
// wrongcode: expect undefined-behavior out-of-bounds
#include "launch.cuh"

__global__ void twice(int *numbers) {
  numbers[threadIdx.x] = 2 * threadIdx.x; // here
}

int main() { return cudaSetDevice(99) == cudaSuccess ? 1 : launch(twice, 65); }
