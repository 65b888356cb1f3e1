#include <stdio.h>

signed char a2[110];

__attribute__((noinline)) void kernel(signed char *a2) {
  #pragma clang loop vectorize_width(8) interleave_count(1) vectorize_predicate(enable)
  for (int i1 = 0; i1 < 18; i1++) {
    a2[(i1 * 5) + 19] = a2[i1 * 5] + (a2[i1 * 5] | 0);
    a2[((i1 * 5) + 19) + 1] = a2[(i1 * 5) + 1] + (a2[(i1 * 5) + 1] | 0);
    a2[((i1 * 5) + 19) + 2] = a2[(i1 * 5) + 2] + (a2[(i1 * 5) + 2] | 0);
    a2[((i1 * 5) + 19) + 3] = a2[(i1 * 5) + 3] + (a2[(i1 * 5) + 3] | 0);
    a2[((i1 * 5) + 19) + 4] = (unsigned)a2[(i1 * 5) + 4] + (a2[(i1 * 5) + 4] | (-2147483647 - 1));
  }
}

int main(void) {
  for (volatile int i = 0; i < 110; i = i + 1) a2[i] = (i * 3) % 7;
  kernel(a2);
  for (int i = 0; i < 110; i++) printf("a2[%d] = %lld\n", i, (long long)a2[i]);
  return 0;
}
