// Learns from errno that a growth factor overflowed; without math-errno the call is taken to leave it alone.
// wrongcode: expect floating-point math-errno
// diverges with: --cc clang-19 --flags="-O2 -fno-math-errno"
#include <errno.h>
#include <math.h>
#include <stdio.h>

__attribute__((noinline)) int grow(double rate, double *factor) {
  errno = 0;
  const double grown = exp(rate); // <- fault
  if (errno == ERANGE)
    return 0;
  *factor = grown;
  return 1;
}

int main(void) {
  volatile double rate = 1000;
  double factor = 1;
  puts(grow(rate, &factor) ? "grown" : "too large");
}
