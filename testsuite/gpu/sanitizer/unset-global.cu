// Half of the array was never copied in.
// wrongcode: expect undefined-behavior uninitialized-read
#include "launch.cuh"

__global__ void last(int *numbers) {
  numbers[0] = numbers[63]; // here
}

int main() { return launch(last, 1, 32); }
