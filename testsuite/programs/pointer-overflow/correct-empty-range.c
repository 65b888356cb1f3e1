// An empty range may start at null: adding 0 to that is harmless, and valid in C2y.
#include <stdio.h>

static int sum(const int *values, unsigned count) {
  int total = 0;
  for (const int *end = values + count; values != end; values++)
    total += *values;
  return total;
}

int main(void) { printf("%d\n", sum(NULL, 0)); }
