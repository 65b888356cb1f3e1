// A read from the device heap after free.
// wrongcode: expect undefined-behavior dangling-pointer
#include "launch.cuh"

__global__ void stale(int *numbers) {
  int *scratch = static_cast<int *>(malloc(sizeof(int)));
  *scratch = 7;
  free(scratch);
  numbers[0] = *scratch; // here
}

int main() { return launch(stale, 1); }
