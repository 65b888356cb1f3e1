// Reads the second of a pair of lanes in memory, and then overwrites the lane that a comparison chooses.
// The store is taken to be aligned like the whole vector, so the read is moved behind it.
#include <stdint.h>

typedef uint32_t pair __attribute__((vector_size(8)));
pair price = {10, 40};

__attribute__((noinline)) uint32_t reprice(unsigned hour, uint32_t amount) {
  uint32_t before = price[1];
  price[hour > 17] = amount;
  return 400 / before + amount;
}

int main(void) {
  volatile unsigned hour = 20;
  volatile uint32_t amount = 8;
  return reprice(hour, amount) != 18;
}
