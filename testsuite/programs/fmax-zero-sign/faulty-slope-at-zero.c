// Inverts the lower of two zeroes; the compiler and the library choose different ones, and so other infinities.
// wrongcode: expect floating-point fmax-zero-sign
// diverges with: --cc gcc-12 --flags=-O2
#include <math.h>
#include <stdio.h>

static double lower(double left, double right) {
  return fmin(left, right); // <- fault
}

int main(void) {
  puts(1 / lower(0.0, -0.0) > 0 ? "rising" : "falling");
  puts(1 / lower(-0.0, 0.0) > 0 ? "rising" : "falling");
}
