// Each element is the one four places back plus seven, written in groups of three.
// The vectorised loop reads elements before the previous group has stored them.
#include <stdint.h>

uint64_t ramp[64];
volatile int groups = 16;

__attribute__((noinline)) void extend(uint64_t *v, int count) {
  for (int g = 0; g < count; g++)
    for (int i = 0; i < 3; i++)
      v[g * 3 + i + 4] = v[g * 3 + i] + 7;
}

int main(void) {
  extend(ramp, groups);
  for (volatile unsigned i = 0; i < 52; i = i + 1)
    if (ramp[i] != i / 4 * 7)
      return 1;
  return 0;
}
