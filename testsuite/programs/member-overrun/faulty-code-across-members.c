// Compares a country and an area code as one string, though each has a member of its own.
// wrongcode: expect undefined-behavior member-overrun
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <string.h>

struct number {
  char country[2], area[3], rest[8];
};

__attribute__((noinline)) void dial(void *number) { memcpy(number, "44207946000", 12); }

int main(void) {
  struct number number;
  dial(&number);
  puts(strncmp(number.country, "44207", 5) == 0 ? "London" : "elsewhere"); // <- fault
}
