// Totals four interleaved channels in a local array, indexed by the counter modulo four.
// The vectorised loop takes the index not to wrap, and runs past the array.
#include <stdint.h>

double recording[96];
volatile uint64_t length = 96;

__attribute__((noinline)) double spread(const double *samples, uint64_t count) {
  double total[4] = {0};
  for (uint32_t s = 0; s < count; s++)
    total[s & 3] += samples[s];
  return total[3] - total[0];
}

int main(void) {
  for (volatile int i = 0; i < 96; i = i + 1)
    recording[i] = 0.25 * i + 1;
  return spread(recording, length) != 18;
}
