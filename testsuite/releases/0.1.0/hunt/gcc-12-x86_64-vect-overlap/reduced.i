# 0 "reduced.c"
# 0 "<built-in>"
# 0 "<command-line>"
# 1 "/usr/include/stdc-predef.h" 1 3 4
# 0 "<command-line>" 2
# 1 "reduced.c"
int a3[99];
int main(void) {
  for (volatile int i = 0; i < 99; i = i + 1)
    a3[i] = i;
  for (int i2 = 0; i2 < 3; i2++) {
    a3[i2 * 5 + 9] = a3[i2 * 5] | 4294967280 + a3[i2 * 5];
    a3[i2 * 5 + 9 + 1] = a3[i2 * 5 + 1] | 4294967280 + a3[i2 * 5 + 1];
    a3[i2 * 5 + 9 + 2] = a3[i2 * 5 + 2] | 4294967280 + a3[(i2 * 5) + 2];
    a3[((i2 * 5) + 9) + 3] = a3[(i2 * 5) + 3] | (4294967280 + a3[(i2 * 5) + 3]);
    a3[((i2 * 5) + 9) + 4] = a3[(i2 * 5) + 4] | (4294967280 + a3[(i2 * 5) + 4]);
  }
  if ((a3[18]) != -16)
    __builtin_abort();
}
