// The scratch register is named in the text, and is no clobber.
// wrongcode: expect undefined-behavior inline-asm-constraints
// wrongcode: targets x86_64
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noipa)) long doubled_plus(long a, long b) {
  long doubled;
  __asm__("movq %1, %%rsi; addq %%rsi, %%rsi; movq %%rsi, %0" : "=a"(doubled) : "D"(a) : "cc"); // <- fault
  return doubled + b;
}

int main(void) { printf("%ld\n", doubled_plus(4, 100)); }
