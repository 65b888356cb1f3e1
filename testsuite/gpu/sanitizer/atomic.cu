// The toolkit's own header does the access.
// wrongcode: expect undefined-behavior out-of-bounds
#include "launch.cuh"

__global__ void count(int *numbers) {
  atomicAdd(numbers + 64, 1); // here
}

int main() { return launch(count, 1); }
