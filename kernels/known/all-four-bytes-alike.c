// Tests whether a pixel is one byte repeated, so that memset could fill with it, by comparing it with its rotation.
// The comparison is rewritten into one of the top byte with the bottom byte alone.
#include <stdint.h>

__attribute__((noinline)) int can_use_memset(uint32_t pixel) {
  uint32_t turned = pixel << 24 | pixel >> 8;
  return pixel == turned;
}

int main(void) {
  volatile uint32_t opaque_blue = 0xff0000ff, grey = 0x80808080;
  return can_use_memset(opaque_blue) || !can_use_memset(grey);
}
