// Scales a sample to 32 bits; full scale gives one more than INT_MAX.
// wrongcode: expect undefined-behavior float-cast-overflow
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

static int quantise(double sample) {
  return (int)(sample * 2147483648.0); // <- fault
}

int main(void) { printf("%d %d\n", quantise(-1), quantise(1)); }
