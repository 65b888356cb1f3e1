// Takes a trend from the sign bit of a mean, which is 0/0 without samples; x86 and the folder give other signs.
// wrongcode: expect floating-point nan-sign
// diverges with: --cc clang-19 --flags=-O2
#include <math.h>
#include <stdio.h>

static double mean(double sum, int count) {
  return sum / count; // <- fault
}

int main(void) { puts(signbit(mean(0, 0)) ? "falling" : "rising"); }
