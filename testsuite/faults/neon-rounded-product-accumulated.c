/* Clang 13 selects SQRDMLSH for a rounded product and a subtraction, which rounds once instead of twice. */
#include <arm_neon.h>
#include <stdio.h>

static int32x4_t scaled(int32x4_t step, int32x4_t share) { return vqrdmulhq_s32(step, share); }

__attribute__((noinline)) void fade(int32_t *levels, const int32_t *steps, int32_t share) {
  const int32x4_t down = scaled(vld1q_s32(steps), vdupq_n_s32(share));
  vst1q_s32(levels, vqsubq_s32(vld1q_s32(levels), down));
}

int main(void) {
  const int32_t steps[4] = {3, 5, 8, 11};
  int32_t levels[4] = {1000, 1000, 1000, 1000};
  fade(levels, steps, 1 << 30);
  printf("%d %d %d %d\n", levels[0], levels[1], levels[2], levels[3]);
}
