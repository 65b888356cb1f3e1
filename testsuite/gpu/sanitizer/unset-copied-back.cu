// The host copies back a number that nothing wrote.
// wrongcode: expect undefined-behavior uninitialized-read
#include "launch.cuh"

__global__ void first(int *numbers) { numbers[0] = 1; }

int main() { return launch(first, 1, 0); }
