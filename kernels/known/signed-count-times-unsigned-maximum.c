// Asks whether a signed 64-bit count times UINT32_MAX overflows. The check becomes
// a comparison with limits that are worked out as if the factor were -1.
#include <stdint.h>
__attribute__((noinline)) int too_big(int64_t blocks) {
  int64_t bytes;
  return __builtin_mul_overflow(blocks, UINT32_MAX, &bytes);
}
volatile int64_t few = 3, many = INT64_C(1) << 40;
int main(void) { return too_big(few) || !too_big(many); }
