// Brightens the rows of an image; each is promised to be 16-byte aligned, but the stride is 18 ints.
// wrongcode: expect undefined-behavior misaligned-access
// diverges with: --cc gcc-12 --flags=-O3
#include <stdio.h>

template <int Bytes, class T> T *aligned(T *pointer) {
  return static_cast<T *>(__builtin_assume_aligned(pointer, Bytes)); // <- fault
}

__attribute__((noinline)) void brighten(int *row) {
  int *pixels = aligned<16>(row);
  for (int x = 0; x < 16; x++)
    pixels[x] += x;
}

int main() {
  alignas(16) static int image[3 * 20];
  volatile int stride = 18;
  for (int y = 0; y < 3; y++)
    brighten(image + y * stride);
  printf("%d %d\n", image[5], image[25]);
}
