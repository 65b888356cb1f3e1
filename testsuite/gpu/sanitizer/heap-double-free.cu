// A block of the device heap is freed twice.
// wrongcode: expect undefined-behavior invalid-free
#include "launch.cuh"

__global__ void release(int *numbers) {
  void *scratch = malloc(numbers[8]);
  free(scratch);
  free(scratch); // here
}

int main() { return launch(release, 1); }
