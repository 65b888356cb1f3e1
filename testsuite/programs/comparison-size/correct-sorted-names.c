// Hands what strcmp returns to qsort, which looks only at its sign.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_name(const void *a, const void *b) { return strcmp(a, b); }

int main(void) {
  char names[3][8] = {"zinc", "argon", "neon"};
  qsort(names, 3, sizeof *names, by_name);
  printf("%s %s %s\n", names[0], names[1], names[2]);
  return 0;
}
