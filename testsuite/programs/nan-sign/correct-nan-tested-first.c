// Takes a trend from the sign bit of a mean, unless that is a NaN.
// agrees with: --cc clang-19 --flags=-O2
#include <math.h>
#include <stdio.h>

static const char *trend(double sum, int count) {
  const double mean = sum / count;
  return isnan(mean) ? "unknown" : signbit(mean) ? "falling" : "rising";
}

int main(void) { printf("%s %s\n", trend(0, 0), trend(-3, 2)); }
