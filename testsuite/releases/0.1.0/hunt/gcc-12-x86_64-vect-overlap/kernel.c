#include <stdio.h>

int a3[99];
int p1 = 3;

__attribute__((noinline)) void kernel(int p1) {
  for (int i2 = 0; i2 < p1; i2++) {
    a3[(i2 * 5) + 9] = a3[i2 * 5] | ((unsigned)(-16) + a3[i2 * 5]);
    a3[((i2 * 5) + 9) + 1] = a3[(i2 * 5) + 1] | ((unsigned)(-16) + a3[(i2 * 5) + 1]);
    a3[((i2 * 5) + 9) + 2] = a3[(i2 * 5) + 2] | ((unsigned)(-16) + a3[(i2 * 5) + 2]);
    a3[((i2 * 5) + 9) + 3] = a3[(i2 * 5) + 3] | ((unsigned)(-16) + a3[(i2 * 5) + 3]);
    a3[((i2 * 5) + 9) + 4] = a3[(i2 * 5) + 4] | ((unsigned)(-16) + a3[(i2 * 5) + 4]);
  }
}

int main(void) {
  for (volatile int i = 0; i < 99; i = i + 1) a3[i] = (i * 3) % 7;
  kernel(p1);
  for (int i = 0; i < 99; i++) printf("a3[%d] = %lld\n", i, (long long)a3[i]);
  return 0;
}
