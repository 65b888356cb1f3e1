// Adds a repeating pattern of four bytes to a row of pixels.
// The vectorised loop lets the index into the pattern run on instead of wrapping.
#include <stddef.h>
#include <stdint.h>

static const uint8_t dither[4] = {1, 9, 3, 11};

__attribute__((noinline)) void brighten(uint8_t *row, size_t width) {
  for (uint32_t x = 0; x < width; x++)
    row[x] += dither[x % 4];
}

int main(void) {
  static uint8_t row[64];
  volatile size_t width = 64;
  brighten(row, width);
  for (volatile int x = 0; x < 64; x += 4)
    if (row[x] != 1 || row[x + 1] != 9 || row[x + 2] != 3 || row[x + 3] != 11)
      return 1;
  return 0;
}
