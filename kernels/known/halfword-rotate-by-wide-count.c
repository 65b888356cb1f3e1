// Two shifts of a 16-bit number that make a rotation only for counts below sixteen.
// The compiler turns them into a rotation for every count.
#include <stdint.h>

volatile uint16_t pattern = 0xC3A5;
volatile unsigned distance = 20;

__attribute__((noinline)) uint16_t mix(uint16_t bits, unsigned count) {
  const uint32_t wide = bits;
  const uint32_t carried = wide >> (-count & 15), kept = wide << count;
  return carried | kept;
}

int main(void) { return mix(pattern, distance) != 0xC; }
