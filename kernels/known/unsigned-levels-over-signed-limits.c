// Counts the unsigned 16-bit levels that are odd and exceed their signed 16-bit limits.
// The comparison is narrowed to signed 16 bits, so a level above 32767 counts as negative.
#include <stdint.h>

uint16_t level[8];
int16_t limit[8];

__attribute__((noinline)) uint32_t odd_and_over(void) {
  uint32_t count = 0;
  for (int i = 0; i < 8; i++)
    count += (level[i] > limit[i]) & level[i];
  return count;
}

int main(void) {
  for (volatile int i = 0; i < 8; i++) {
    level[i] = 50001;
    limit[i] = 100;
  }
  return odd_and_over() != 8;
}
