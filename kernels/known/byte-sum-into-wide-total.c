// Sums bytes into a 64-bit total. The partial sums are spread over a whole SVE register, and only its low 128 bits
// are added up, so that with longer vectors a part of the total is lost.
#include <stddef.h>
#include <stdint.h>

__attribute__((noinline)) uint64_t total(const uint8_t *bytes, size_t count) {
  uint64_t sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += bytes[i];
  return sum;
}

int main(void) {
  static uint8_t bytes[256];
  for (int i = 0; i < 256; i++)
    bytes[i] = i;
  volatile size_t count = 256;
  return total(bytes, count) != 32640;
}
