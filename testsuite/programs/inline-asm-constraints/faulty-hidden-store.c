// Marks a seat as taken; the assembly writes memory that no operand or clobber names.
// wrongcode: targets x86_64
// wrongcode: expect undefined-behavior inline-asm-constraints
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

#define SET_BIT(word, bit) __asm__ volatile("btsl %1, (%0)" : : "r"(word), "r"(bit) : "cc")

struct coach {
  unsigned taken;
};

__attribute__((noinline)) unsigned first_booking(struct coach *coach, int seat) {
  coach->taken = 1;
  SET_BIT(&coach->taken, seat); // <- fault
  return coach->taken;
}

int main(void) {
  struct coach coach;
  printf("%x\n", first_booking(&coach, 9));
  return 0;
}
