// Uses members that have no terminator, with functions that stay within them, and a last member that is longer than
// it is declared.
// agrees with: --cc gcc-12 --flags=-O2
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct number {
  char country[2], area[3], rest[8];
};

int main(void) {
  struct number *number = calloc(1, sizeof *number + 8);
  volatile size_t two = 2, five = 5;
  strncpy(number->country, "4400", two);
  memcpy(number->area, "207", 3);
  printf("%zu %d\n", strnlen(number->country, two), strncmp(number->country, "44", two) == 0);
  printf("%d\n", strncmp(number->country, "33142", five) == 0);
  memset((char *)number + 5, '9', 12);
  printf("%zu %zu\n", strlen((char *)number), strlen(number->rest));
  free(number);
}
