// Takes the width of a number from its leading zeroes, which are undefined for 0.
// wrongcode: expect undefined-behavior invalid-builtin-argument
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static int width(unsigned value) {
  return 32 - __builtin_clz(value); // <- fault
}

int main(void) { printf("%d %d\n", width(5), width(0)); }
