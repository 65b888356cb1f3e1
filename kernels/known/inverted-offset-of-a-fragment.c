// Stores the inverse of one 13-bit field, and returns another. The mask that cuts the inverse to 16 bits is applied
// to only one of two constants, so that the upper half of the stored word is all ones.
#include <stdint.h>

struct fragment {
  uint16_t offset : 13, flags : 3;
};

__attribute__((noinline)) uint16_t advance(const struct fragment *now, const struct fragment *next,
                                           uint32_t *check) {
  *check = (uint16_t)~now->offset;
  return next->offset;
}

int main(void) {
  volatile uint16_t first = 0x123, second = 0x456;
  struct fragment now = {first, 1}, next = {second, 5};
  uint32_t check;
  uint16_t offset = advance(&now, &next, &check);
  return check != 0xfedc || offset != 0x456;
}
