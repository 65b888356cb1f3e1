// Takes the width of a number from its leading zeroes, unless it is 0.
#include <stdio.h>

static int width(unsigned value) { return value == 0 ? 0 : 32 - __builtin_clz(value); }

int main(void) { printf("%d %d\n", width(5), width(0)); }
