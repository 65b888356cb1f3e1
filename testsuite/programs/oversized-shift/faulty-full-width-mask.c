// Makes a mask of the low bits of a word, by a shift that is as wide as the word when all bits are wanted.
// wrongcode: expect undefined-behavior oversized-shift
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static unsigned low_bits(int count) {
  return (1u << count) - 1; // <- fault
}

int main(void) { printf("%x %x\n", low_bits(31), low_bits(32)); }
