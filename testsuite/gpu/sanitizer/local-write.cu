// A write far past a local array.
// wrongcode: expect undefined-behavior out-of-bounds
#include "launch.cuh"

__global__ void count(int *numbers) {
  int counts[4] = {};
  counts[numbers[63] * 4096] = 1; // here
  numbers[0] = counts[numbers[1]];
}

int main() { return launch(count, 1); }
