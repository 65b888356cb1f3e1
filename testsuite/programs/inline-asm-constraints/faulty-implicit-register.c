// mul also writes rdx, where the caller keeps its third argument.
// wrongcode: expect undefined-behavior inline-asm-constraints
// wrongcode: targets x86_64
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noipa)) long product_plus(long a, long b, long c) {
  __asm__("mulq %1" : "+a"(a) : "S"(b) : "cc"); // <- fault
  return a + c;
}

int main(void) { printf("%ld\n", product_plus(6, 7, 100)); }
