// Takes the lower of two zeroes, and only compares it, so its sign cannot show.
// agrees with: --cc gcc-12 --flags=-O2
#include <math.h>
#include <stdio.h>

static double lower(double left, double right) { return fmin(left, right); }

int main(void) {
  puts(lower(0.0, -0.0) == 0 ? "level" : "sloped");
  puts(lower(-0.0, 0.0) == 0 ? "level" : "sloped");
}
