#include <stdio.h>

// Runs one block on 64 numbers, of which the first `set` are initialised, and prints the first two.
static int launch(void (*kernel)(int *), int threads, int set = 64) {
  int numbers[64], *device;
  for (int i = 0; i < 64; ++i)
    numbers[i] = i;
  cudaMalloc(&device, sizeof numbers);
  cudaMemcpy(device, numbers, set * sizeof(int), cudaMemcpyHostToDevice);
  kernel<<<1, threads>>>(device);
  cudaMemcpy(numbers, device, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d %d\n", numbers[0], numbers[1]);
  return 0;
}
