// Both operands use the same stack memory, but each for locals of its own.
// raises no question
#include <stdio.h>

static int paths(int steps) {
  int rest[2];
  rest[0] = steps - 1, rest[1] = steps - 2;
  return steps < 2 ? 1 : paths(rest[0]) + paths(rest[1]);
}

int main(void) { printf("%d\n", paths(6)); }
