// Converts two huge unsigned numbers to double, scales them down and caps them.
// The vectoriser narrows the numbers before the conversion, as if they were signed.
#include <stdint.h>

int boosted;
int grade[2];

static int capped_gap(uint64_t offset) {
  double gap = -offset / 5000.0;
  if (gap > 9)
    gap = 9;
  return (int)(100 + gap);
}

__attribute__((noinline)) void measure(void) {
  int low = boosted > 0 ? 12 : 0, high = boosted > 0 ? 20 : 0;
  grade[0] = capped_gap(low + 7) + low;
  grade[1] = capped_gap(high + 7) + high;
}

int main(void) {
  measure();
  return grade[0] != 109 || grade[1] != 109;
}
