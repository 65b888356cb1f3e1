// Multiplies vectors of 16-bit samples and gains in 64 bits and scales the products down by 2^20.
// The code takes the high half of each product and shifts zeros into it, not its sign.
#include <stdint.h>

typedef int16_t narrow __attribute__((vector_size(16)));
typedef int64_t wide __attribute__((vector_size(64)));

__attribute__((noinline)) void amplify(narrow *samples, const narrow *gains) {
  wide product = __builtin_convertvector(*samples, wide) * __builtin_convertvector(*gains, wide);
  *samples = __builtin_convertvector(product >> 20, narrow);
}

int main(void) {
  static narrow samples, gains;
  volatile int16_t sample = -8192, gain = 16384;
  samples[0] = sample;
  gains[0] = gain;
  amplify(&samples, &gains);
  return samples[0] != -128;
}
