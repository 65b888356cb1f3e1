// Subtracts a rounded Q15 share of an echo from a signal, with two NEON intrinsics.
// They are merged into one SQRDMLSH, which rounds after the subtraction instead of before it.
//
// wrongcode: targets aarch64
#include <arm_neon.h>

int16_t samples[8] = {100, 200, 300, 400, 500, 600, 700, 800}, echoes[8] = {1, 2, 3, 4, 5, 6, 7, 9};
volatile int16_t half = 16384;

__attribute__((noinline)) void cancel_echo(int16_t *signal, const int16_t *echo, int16_t share) {
  int16x8_t scaled = vqrdmulhq_s16(vld1q_s16(echo), vdupq_n_s16(share));
  vst1q_s16(signal, vqsubq_s16(vld1q_s16(signal), scaled));
}

int main(void) {
  static const int16_t right[8] = {99, 199, 298, 398, 497, 597, 696, 795};
  cancel_echo(samples, echoes, half);
  for (volatile int i = 0; i < 8; i = i + 1)
    if (samples[i] != right[i])
      return 1;
  return 0;
}
