// Adds the two halves of a vector into one 128-bit number with vec_sum_u128. The intrinsic copies the lowest byte of
// the sum into all sixteen bytes.
//
// wrongcode: targets s390x
#ifdef __VEC__
#include <vecintrin.h>

typedef __vector unsigned long long counters;

__attribute__((noinline)) counters total(counters c) { return (counters)vec_sum_u128(c, (counters){0, 0}); }

int main(void) {
  volatile counters c = {300, 4000};
  counters sum = total(c);
  return sum[0] != 0 || sum[1] != 4300;
}
#else
int main(void) { return 77; }
#endif
