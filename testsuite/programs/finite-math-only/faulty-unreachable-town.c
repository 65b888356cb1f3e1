// Counts the towns that a road reaches; infinity marks the others, and finite math drops the test.
// wrongcode: expect floating-point finite-math-only
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <math.h>
#include <stdio.h>

#define REACHED(distance) (!isinf(distance))

__attribute__((noinline)) int count_reached(const double *distances, int towns) {
  int reached = 0;
  for (int i = 0; i < towns; i++)
    reached += REACHED(distances[i]); // <- fault
  return reached;
}

int main(void) {
  volatile double no_road = HUGE_VAL;
  const double distances[] = {12.5, no_road, 40, no_road};
  printf("%d reached\n", count_reached(distances, 4));
  return 0;
}
