// Copies the enabled elements, eight in each step, and marks the others with -1.
// Vectorised, a group needs several masks, and the conditional loads get the wrong ones.
#include <stdint.h>

int64_t enabled[16], source[16], picked[16];
volatile int groups = 2;

__attribute__((noinline)) void pick(int64_t *to, const int64_t *from, const int64_t *when, int count) {
  for (int g = 0; g < count; g++)
    for (int i = 0; i < 8; i++)
      to[g * 8 + i] = when[g * 8 + i] ? from[g * 8 + i] : -1;
}

int main(void) {
  static const int64_t right[16] = {-1, 11, 12, -1, 14, 15, -1, 17, 18, -1, 20, 21, -1, 23, 24, -1};
  for (volatile int i = 0; i < 16; i = i + 1) {
    enabled[i] = i % 3;
    source[i] = 10 + i;
  }
  pick(picked, source, enabled, groups);
  for (volatile int i = 0; i < 16; i = i + 1)
    if (picked[i] != right[i])
      return 1;
  return 0;
}
