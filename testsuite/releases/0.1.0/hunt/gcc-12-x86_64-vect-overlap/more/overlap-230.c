#include <stdio.h>

short g6[166];
int p1 = 29;
short p5 = 8;

__attribute__((noinline)) void kernel(int p1, short p5) {
  short a4[166] = {-109};
  int t2 = (p1 < 32) ? p1 : 32;
  for (int i3 = 0; i3 < t2; i3++) {
    a4[(i3 * 5) + 6] = a4[i3 * 5] + (p5 / 16);
    a4[((i3 * 5) + 6) + 1] = a4[(i3 * 5) + 1] + (p5 / 16);
    a4[((i3 * 5) + 6) + 2] = a4[(i3 * 5) + 2] + (p5 / 16);
    a4[((i3 * 5) + 6) + 3] = a4[(i3 * 5) + 3] + (p5 / 16);
    a4[((i3 * 5) + 6) + 4] = a4[(i3 * 5) + 4] + (p5 / 16);
  }
  __builtin_memcpy(g6, a4, sizeof a4);
}

int main(void) {
  for (volatile int i = 0; i < 166; i = i + 1) g6[i] = (i * 3) % 7;
  kernel(p1, p5);
  for (int i = 0; i < 166; i++) printf("g6[%d] = %lld\n", i, (long long)g6[i]);
  return 0;
}
