// rep stosb moves rdi and counts rcx down, and both are declared only as inputs.
// wrongcode: expect undefined-behavior inline-asm-constraints
// wrongcode: targets x86_64
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noipa)) char *fill(char *bytes, long count) {
  __asm__ volatile("rep stosb" : : "D"(bytes), "c"(count), "a"('x') : "memory"); // <- fault
  return bytes;
}

int main(void) {
  char bytes[8] = "";
  printf("%td\n", fill(bytes, 5) - bytes);
}
