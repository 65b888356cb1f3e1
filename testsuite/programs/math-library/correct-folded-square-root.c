// The edges of squares from their areas; sqrt, fmod and floor have one right result, folded or not.
#include <math.h>
#include <stdio.h>

static inline double edge(double area) { return sqrt(area); }

int main(void) {
  printf("%.17g\n", edge(2));
  printf("%.17g\n", fmod(edge(27), 2));
  printf("%.17g\n", floor(edge(3375)));
  return 0;
}
