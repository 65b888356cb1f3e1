// Brightens the rows of an image; each is promised to start 8 bytes past a 16-byte boundary, and does.
#include <stdio.h>

template <int Bytes, int Offset, class T> T *aligned(T *pointer) {
  return static_cast<T *>(__builtin_assume_aligned(pointer, Bytes, Offset));
}

__attribute__((noinline)) void brighten(int *row) {
  int *pixels = aligned<16, 8>(row);
  for (int x = 0; x < 16; x++)
    pixels[x] += x;
}

int main() {
  alignas(16) static int image[3 * 20];
  volatile int stride = 20;
  for (int y = 0; y < 3; y++)
    brighten(image + 2 + y * stride);
  printf("%d %d\n", image[5], image[25]);
}
