// Scales 16-bit samples by fixed-point gains, keeping the high half of each product.
// On a target without vectors, several samples are packed into one register and multiplied as one number.
#include <stdint.h>

enum { COUNT = 32 };
uint16_t input[COUNT], gain[COUNT], output[COUNT];

__attribute__((noinline)) void scale(void) {
  for (int s = 0; s < COUNT; s++)
    output[s] = ((uint32_t)input[s] * gain[s]) >> 16;
}

int main(void) {
  for (volatile int s = 0; s < COUNT; s = s + 1) {
    input[s] = 1000 + 1777 * s;
    gain[s] = 60000 - 913 * s;
  }
  scale();
  return output[0] != 915 || output[5] != 8361 || output[18] != 21927 || output[31] != 27126;
}
