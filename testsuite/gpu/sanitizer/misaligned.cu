// Two numbers are read as one, from an odd index.
// wrongcode: expect undefined-behavior misaligned-access
#include "launch.cuh"

__global__ void pair(int *numbers) {
  numbers[0] = *reinterpret_cast<long long *>(numbers + 1) >> 32; // here
}

int main() { return launch(pair, 1); }
