// Loads 32 bytes from an odd address with vld1q_u8_x2, which needs no alignment. The instruction is given an
// alignment of 32 bytes, and faults.
//
// wrongcode: targets armhf aarch64
#ifdef __ARM_NEON
#include <arm_neon.h>

__attribute__((noinline)) uint8x16_t fold(const uint8_t *block) {
  uint8x16x2_t halves = vld1q_u8_x2(block);
  return vaddq_u8(halves.val[0], halves.val[1]);
}

int main(void) {
  static _Alignas(32) uint8_t packet[64];
  for (int i = 0; i < 64; i++)
    packet[i] = i;
  volatile int header = 3;
  return vgetq_lane_u8(fold(packet + header), 0) != 3 + 19;
}
#else
int main(void) { return 77; }
#endif
