// Implicit registers, a scratch register, a loop and a sized memory operand, each declared.
// wrongcode: targets x86_64
// agrees with: --cc gcc-12 --cc clang-19 --flags=-O2
#include <stdio.h>

int main(void) {
  long words[4] = {1, 2, 3, 4}, low = 6, high, sum, count = 4, *next = words;
  char bytes[8] = "", *end = bytes;
  unsigned a = 0, b, c = 0, d;
  __asm__("mulq %2" : "+a"(low), "=d"(high) : "r"(7L) : "cc");
  __asm__("movq $0, (%1); movq $0, 8(%1)" : "=m"(*(long(*)[2])words) : "r"(words));
  __asm__("xorl %k0, %k0\n1: movq (%1), %%r8; addq %%r8, %0; addq $8, %1; decq %2; jnz 1b"
          : "=&r"(sum), "+r"(next), "+r"(count)
          : "m"(words)
          : "r8", "cc");
  count = 5;
  __asm__ volatile("rep stosb" : "+D"(end), "+c"(count) : "a"('x') : "memory");
  __asm__("movq %%rbx, %q1; cpuid; movq %q1, %%rbx" : "+a"(a), "=&r"(b), "+c"(c), "=d"(d));
  printf("%ld %ld %ld %s %d\n", low, high, sum, bytes, a > 0);
}
