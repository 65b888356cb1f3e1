// Turns an infinite phasor; only the full product recovers the infinity from its NaNs.
// wrongcode: expect floating-point complex-limited-range
// diverges with: --cc gcc-12 --flags="-O2 -fcx-limited-range"
#include <complex.h>
#include <math.h>
#include <stdio.h>

__attribute__((noinline)) double complex turned(double complex phasor, double complex by) {
  return phasor * by; // <- fault
}

int main(void) {
  volatile double pole = HUGE_VAL;
  puts(isinf(creal(turned(__builtin_complex(pole, pole), I))) ? "resonant" : "damped");
}
