// Recursion outgrows the thread's stack.
#include "launch.cuh"

__device__ int depth(int *numbers, int left) {
  volatile int frame[32] = {left};
  return left == 0 ? 0 : depth(numbers, left - 1) + frame[0]; // here
}

__global__ void deep(int *numbers) { numbers[0] = depth(numbers, numbers[63] * 100); }

int main() { return launch(deep, 1); }
