// Shows the raw form of a sensor register, through pointers to two members of one union.
// wrongcode: expect undefined-behavior strict-aliasing
// diverges with: --cc gcc-12 --flags=-O2
#include <stdio.h>

union reg {
  unsigned raw;
  float celsius;
};

__attribute__((noinline)) unsigned latch(unsigned *raw, float *celsius, float reading) {
  *raw = 0;
  *celsius = reading;
  return *raw; // <- fault
}

int main(void) {
  static union reg bank[2];
  volatile int written = 1, shown = 1;
  printf("%08x\n", latch(&bank[shown].raw, &bank[written].celsius, 21.5f));
  return 0;
}
