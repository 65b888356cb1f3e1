/* Clang 13 selects SQRDMLSH for a rounded product and a subtraction, which rounds once instead of twice. */
#include <arm_neon.h>
#include <stdio.h>

__attribute__((noinline)) int32x4_t fade(int32x4_t level, int32x4_t step, int32x4_t share) {
  return vqsubq_s32(level, vqrdmulhq_s32(step, share));
}

int main(void) {
  const int32_t steps[4] = {3, 5, 8, 11};
  int32_t levels[4] = {1000, 1000, 1000, 1000};
  vst1q_s32(levels, fade(vld1q_s32(levels), vld1q_s32(steps), vdupq_n_s32(1 << 30)));
  printf("%d %d %d %d\n", levels[0], levels[1], levels[2], levels[3]);
}
