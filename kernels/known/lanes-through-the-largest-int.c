// With the largest int as its inclusive bound, SVE's WHILELE activates every lane.
// Given constants, the compiler activates only the lanes up to the bound.
//
// wrongcode: targets aarch64
#ifdef __ARM_FEATURE_SVE
#include <arm_sve.h>
#include <stdint.h>

__attribute__((noinline)) static svbool_t lanes_through(int32_t first, int32_t last) {
  return svwhilele_b32_s32(first, last);
}

int main(void) { return svcntp_b32(svptrue_b32(), lanes_through(INT32_MAX - 1, INT32_MAX)) != svcntw(); }
#else
int main(void) { return 77; }
#endif
