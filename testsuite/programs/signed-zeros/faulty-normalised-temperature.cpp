// Adds zero to turn a temperature of -0 into 0; without signed zeros the addition is dropped.
// wrongcode: expect floating-point signed-zeros
// diverges with: --cc gcc-12 --flags="-O2 -ffast-math"
#include <stdio.h>
#include <stdlib.h>

template <class Real> __attribute__((noinline)) Real for_display(Real degrees) {
  return degrees + Real(0); // <- fault
}

int main() {
  const char *const readings[] = {"3.5", "-0.0", "-2"};
  for (const char *reading : readings)
    printf("%.1f\n", for_display(strtod(reading, nullptr)));
}
