// Takes the smaller of two unsigned sizes, each a count times a width, and multiplies it by eight.
// The factor is moved inside the minimum, where the products wrap and change places. It happens at -O0 too.
#include <stdint.h>

#define SMALLER(a, b) ((a) < (b) ? (a) : (b))

volatile uint32_t many = 0x08000000, few = 5;

__attribute__((noinline)) uint32_t bits_to_copy(uint32_t words, uint32_t triples) {
  return 8 * SMALLER(words * 4, triples * 12);
}

int main(void) { return bits_to_copy(many, few) != 480; }
