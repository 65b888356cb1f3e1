// The memory operand covers one word, and the statement clears four.
// wrongcode: expect undefined-behavior inline-asm-constraints
// wrongcode: targets x86_64
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static inline void clear_four(long *words) {
  __asm__("movq $0, (%1); movq $0, 8(%1); movq $0, 16(%1); movq $0, 24(%1)" // <- fault
          : "=m"(*words)
          : "r"(words));
}

int main(void) {
  long words[4] = {1, 2, 3, 4};
  clear_four(words);
  printf("%ld %ld\n", words[0], words[3]);
}
