// Counts the towns that a road reaches; it tests for infinity, but the marker is the largest finite value.
#include <float.h>
#include <math.h>
#include <stdio.h>

#define REACHED(distance) (!isinf(distance) && (distance) < DBL_MAX)

__attribute__((noinline)) int count_reached(const double *distances, int towns) {
  int reached = 0;
  for (int i = 0; i < towns; i++)
    reached += REACHED(distances[i]);
  return reached;
}

int main(void) {
  volatile double no_road = DBL_MAX;
  const double distances[] = {12.5, no_road, 40, no_road};
  printf("%d reached\n", count_reached(distances, 4));
  return 0;
}
