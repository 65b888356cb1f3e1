// Divides by a count before testing it; the optimiser sinks the division below the test.
// wrongcode: expect undefined-behavior division-by-zero
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

__attribute__((noinline)) int mean(int sum, int count) {
  const int quotient = sum / count; // <- fault
  return count == 0 ? 0 : quotient;
}

int main(void) {
  volatile int sum = 12, count = 0;
  printf("%d\n", mean(sum, count));
}
