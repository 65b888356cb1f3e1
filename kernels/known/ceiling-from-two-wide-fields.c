// Compares a 16-bit level with a ceiling that is built from two wider fields.
// On RISC-V, with the mask 0xffff shared between two uses, the ceiling keeps bits that it should lose.
#include <stdint.h>

uint16_t level = 700;
int64_t inverted = 3, extra = 256;
uint32_t tag = 0x50009;

__attribute__((noinline)) int64_t tagged_comparison(void) {
  uint16_t ceiling = (uint16_t)((uint8_t)~inverted | extra);
  return (tag & 0xffff) * 10 + (level < ceiling);
}

int main(void) { return tagged_comparison() != 90; }
