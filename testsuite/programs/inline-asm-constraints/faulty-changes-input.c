// Isolates the lowest set bit of a mask; the assembly negates an operand that is only an input.
// wrongcode: targets x86_64
// wrongcode: expect undefined-behavior inline-asm-constraints
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static inline unsigned lowest_bit(unsigned mask) {
  unsigned bit;
  __asm__("movl %1, %0; negl %1; andl %1, %0" : "=&r"(bit) : "r"(mask) : "cc"); // <- fault
  return bit;
}

int main(void) {
  volatile unsigned pending = 0x58;
  const unsigned mask = pending;
  const unsigned first = lowest_bit(mask);
  printf("first %x, rest %x\n", first, mask - first);
  return 0;
}
