// Marks seats as taken; the assembly declares its store, by a clobber or by a memory operand.
// wrongcode: targets x86_64
#include <stdio.h>

#define SET_BIT(word, bit) __asm__ volatile("btsl %1, (%0)" : : "r"(word), "r"(bit) : "cc", "memory")
#define FLIP_BIT(word, bit) __asm__("btcl %2, (%1)" : "+m"(*(word)) : "r"(word), "r"(bit) : "cc")

struct coach {
  unsigned taken;
};

int main(void) {
  struct coach coach = {1};
  SET_BIT(&coach.taken, 9);
  FLIP_BIT(&coach.taken, 4);
  printf("%x\n", coach.taken);
  return 0;
}
