// Reads the bits of a float with memcpy, once a comparison has shown that it is a NaN. The bits are taken from the
// x87 register that was loaded for the comparison, where a signalling NaN has been made quiet.
#include <stdint.h>
#include <string.h>

__attribute__((noinline)) uint32_t boxed_value(const float *cell) {
  if (*cell == *cell)
    return 0;
  __asm__ volatile(""); // Keeps Clang, which has a bug of its own here, from merging the two loads.
  uint32_t bits;
  memcpy(&bits, cell, sizeof bits);
  return bits;
}

int main(void) {
  volatile uint32_t boxed = 0x7f800123;
  uint32_t bits = boxed;
  float cell;
  memcpy(&cell, &bits, sizeof cell);
  bits = boxed_value(&cell);
  if (bits == 0) // The flags assume that there are no NaNs.
    return 77;
  return bits != 0x7f800123;
}
