// The high half of an unsigned byte's square, rounded, into a signed byte. For SVE2, GCC narrows the
// nine bits that the first shift leaves to eight, and then rounds.
//
// wrongcode: targets aarch64
// wrongcode: flags -march=armv8-a+sve2
// wrongcode: expect miscompile on gcc-12 gcc-14 gcc-15 gcc-16
#include <stdio.h>

enum { COUNT = 34 };

unsigned char bytes[COUNT];
signed char squares[COUNT];

int main(void) {
  for (volatile int i = 0; i < COUNT; i = i + 1)
    bytes[i] = 222 + i;
  for (int i = 0; i < COUNT; i++)
    squares[i] = ((((long long)bytes[i] * bytes[i]) >> 7) + 1) >> 1;
  for (int i = 0; i < COUNT; i++)
    printf("%d\n", squares[i]);
}
