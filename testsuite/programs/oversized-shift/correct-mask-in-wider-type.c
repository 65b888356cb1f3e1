// Makes a mask of the low bits of a word, shifting a type that is wider than any count.
#include <stdio.h>

static unsigned low_bits(int count) { return (unsigned)((1ull << count) - 1); }

int main(void) { printf("%x %x\n", low_bits(31), low_bits(32)); }
