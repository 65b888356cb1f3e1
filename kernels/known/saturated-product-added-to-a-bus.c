// Scales a sample with a saturating multiply, and adds it to a bus with a saturating add. The two are fused into one
// instruction that saturates only once, which is off by one when both factors are -32768.
//
// wrongcode: targets aarch64
#include <arm_neon.h>

__attribute__((noinline)) int16x8_t mix(int16x8_t bus, int16x8_t sample, int16x8_t gain) {
  return vqaddq_s16(bus, vqrdmulhq_s16(sample, gain));
}

int main(void) {
  volatile int16_t lowest = -32768, level = -100;
  int16x8_t out = mix(vdupq_n_s16(level), vdupq_n_s16(lowest), vdupq_n_s16(lowest));
  return vgetq_lane_s16(out, 0) != 32667;
}
