// Tests the result for overflow, and uses errno only for strtod, which sets it under any flags.
// agrees with: --cc clang-19 --flags="-O2 -fno-math-errno"
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  errno = 0;
  const double rate = strtod("1000", NULL);
  if (errno != 0)
    return 1;
  puts(isinf(exp(rate)) ? "too large" : "grown");
}
