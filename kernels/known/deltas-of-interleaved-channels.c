// Takes the difference of each stereo frame from the one before. The vector that
// holds the previous frame at the start has its two channels in the wrong order.
#include <stdint.h>
int32_t samples[32], deltas[32];
__attribute__((noinline)) void encode(int32_t left, int32_t right) {
  for (int frame = 0; frame < 16; frame++) {
    int32_t l = samples[2 * frame], r = samples[2 * frame + 1];
    deltas[2 * frame + 1] = r - right;
    deltas[2 * frame] = l - left;
    right = r;
    left = l;
  }
}
volatile int32_t left = 100, right = 2000;
int main(void) {
  samples[0] = 101;
  samples[1] = 2002;
  encode(left, right);
  return deltas[0] != 1 || deltas[1] != 2;
}
